"""Dumps and other corpora to paragraphs; the files that users type to rows.

`sources` finds a corpus's files, `formats` tells what each is, `reading` cuts it into records, and
`records` makes each an article, through `wikitext` and `paragraphs`.
"""
