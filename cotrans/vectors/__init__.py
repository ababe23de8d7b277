"""All that a build learns on the driver.

From a `stream` of word ids come `word2vec` and `ppmi_svd` vectors. With the `seed` dictionary,
`alignment` makes the 2019 paper's space and `cca` joins all three kinds in one. On that rest
`lexicon_induction`, `retrofitting`, and the `sif` vectors of sentences.
"""
