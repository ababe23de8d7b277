"""The 2017 paper's space, on Spark and as it is exported."""

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from cotrans.model.arrays import save_strings
from cotrans.model.citius import Citius, save_citius
from cotrans.pipeline.space import transfer_rules

ENGLISH = [
    ("nmod:of", "import", "oil", 8),
    ("compound", "import", "oil", 2),
    ("nmod:of", "import", "idea", 1),
    ("nmod:of", "price", "oil", 3),
    ("nmod:of", "price", "idea", 6),
    ("nmod:with", "import", "oil", 5),
    ("nmod:in", "import", "oil", 500),
]
SPANISH = [
    ("nmod:de", "importación", "petróleo", 6),
    ("nmod:de", "precio", "petróleo", 7),
    ("nmod:de", "coste", "petróleo", 4),
    ("nmod:de", "valor", "petróleo", 4),
    ("nmod:en", "importación", "petróleo", 2),
]
SEED = {"import": ["importación"], "price": ["precio", "coste", "valor"]}


@pytest.mark.spark
def test_contexts_are_paired_filtered_and_ranked_by_log_likelihood(spark):
    from cotrans.contexts import bilingual

    def links(lang, rows):
        full = [(name, head, "NOUN", other, "NOUN", n, 0, 0, 0) for name, head, other, n in rows]
        names = "relation head head_pos dependent dependent_pos count loglik ppmi logdice"
        rules = spark.createDataFrame(list(transfer_rules(lang).items()), ["relation", "shared"])
        return bilingual.transfer(spark.createDataFrame(full, names.split()), rules)

    english = links("en", ENGLISH)
    seed = spark.createDataFrame(
        [(word, "NOUN", other, "NOUN") for word, others in SEED.items() for other in others],
        ["source", "source_pos", "target", "target_pos"],
    )
    paired = bilingual.seed_contexts(english, links("es", SPANISH), seed)
    kept = bilingual.drop_weak_contexts(paired, min_count=2, imbalance=30, size_ratio=1)
    words = spark.createDataFrame([("oil", "NOUN"), ("idea", "NOUN")], ["lemma", "pos"])
    rows = bilingual.relevant_contexts(english, words, kept, side="source", limit=2).collect()

    # "with" is missing in Spanish and "in" is unbalanced; a pair below chance is no context.
    assert {(row.lemma, row.rank, row.context, row["count"]) for row in rows} == {
        ("oil", 1, "(import|importación/NOUN, nmod:of, *)", 10),
        ("idea", 1, "(price|coste/NOUN, nmod:of, *)", 6),
        ("idea", 2, "(price|precio/NOUN, nmod:of, *)", 6),
    }
    table = chi2_contingency([[10, 3], [1, 6]], correction=False, lambda_="log-likelihood")
    assert [row.loglik for row in rows] == pytest.approx([table.statistic] * 3)


def test_exported_cosines_and_shared_contexts(tmp_path):
    loglik = np.array([[0, 4, 9, 1], [0, 0, 0, 0], [5, 30, 2, 0]], np.float32)
    words, contexts = np.nonzero(loglik)
    names = [f"(*, mod, {pair}/ADJ)" for pair in ("a|x", "b|y", "c|z", "b|w")]
    save_strings(tmp_path / "contexts", names, searchable=False)
    save_citius(tmp_path / "en", words[::-1], contexts[::-1], loglik[words, contexts][::-1], 4)
    space = Citius(tmp_path / "en")
    first, last = np.log1p(loglik[[0, 2]])
    cosine = first @ last / np.linalg.norm(first) / np.linalg.norm(last)
    assert space.cosines(space.profile(0)) == pytest.approx([1, 0, cosine])
    assert space.shared_contexts(space.profile(0), space.profile(2), 5) == names[1:3]
    # The last context is the second one's pattern, with another translation.
    assert space.shared_contexts(space.profile(0), space.profile(0), 5) == [names[2], names[1]]
    assert [space.has(word) for word in (-1, 0, 1, 2, 3)] == [False, True, False, True, False]
