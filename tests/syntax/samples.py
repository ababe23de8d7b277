"""Text in each language, and views of a parse that are easy to compare."""

from cotrans.syntax.parser import load_parser

PARAGRAPHS = {
    "en": [
        "The committee gave up its long-term plans and made an important decision. It didn't last.",
        'Dr. Smith (born 1950 in St. Louis, Mo.) paid $3.50 for "a cup of tea" at 5 p.m. :)',
        "Hard drugs were banned by the government; see https://example.org/a?b=1 or mail a@b.org.",
        "What can't be cured must be endured, he'd say, and a hearing is scheduled on it today.",
        "Mice, geese and oxen weighed 3km/h, 10%-20% or 1,000.5kg... Zażółć gęślą, 東京 wins!",
        "Yes",
    ],
    "es": [
        "El jurado quiere darle un premio importante. ¿Quién lo recibirá? ¡Nadie lo sabe!",
        "En EE. UU. se vendieron 1.200 casas viejas (un 3,5 % más) al Sr. Núñez, pág. 12.",
        "«La batalla tuvo lugar cerca del río», escribió en el siglo XVI a. C. un monje anónimo.",
        "Los vecinos, que llegaron tarde, pintaron las puertas cerradas y se fueron a dormir.",
    ],
    "pt": [
        "O governo tomou decisões difíceis. A chuva forte destruiu as casas dos pescadores.",
        "Ele tornou-se um bom professor em 1998, quando o Sr. Silva lhe deu R$ 2.000,00.",
    ],
    "fr": [
        "Le gouvernement a pris des décisions difficiles. Qu'a-t-il fait aujourd'hui ?",
        "M. Dupont boit un verre d'eau à Saint-Étienne, c'est-à-dire près de l’église du village.",
    ],
    "it": [
        "Il governo ha preso decisioni difficili. La legge è stata approvata dal parlamento.",
        "La forte pioggia ha distrutto il tetto dell’albergo (un po' vecchio) nell'inverno.",
    ],
}


def triples_of(batch):
    return [
        f"{triple['relation']} {row['lemmas'][triple['head']]} {row['lemmas'][triple['dependent']]}"
        for row in batch.to_pylist()
        for triple in row["triples"]
    ]


def triples(lang, text):
    return triples_of(load_parser(lang).annotate([text]))


def conllu(*rows):
    """Each row is "form lemma POS head label", and perhaps features."""
    lines = []
    for number, row in enumerate(rows, start=1):
        form, lemma, pos, head, label, features = [*row.split(), "_"][:6]
        lines.append(f"{number}\t{form}\t{lemma}\t{pos}\t_\t{features}\t{head}\t{label}\t_\t_")
    return "\n".join(lines)
