"""The JSON API's request types. Their limits keep one request from holding up the others."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

Format = Literal["tsv", "csv", "xlsx", "tbx"]
Lang = Annotated[str, Field(description="The word's language.")]
Pos = Annotated[str | None, Field(description="NOUN, PROPN, VERB, ADJ or ADV.")]
Relation = Annotated[str | None, Field(description="Such as amod, vobj or nmod:of.")]
Role = Annotated[str | None, Field(description="The word's own role: head or dependent.")]
Top = Annotated[int, Field(ge=1, le=100)]
AnswerFormat = Literal["csv", "xlsx", "tsv", "svg"]
Count = Annotated[int, Field(ge=0, lt=2**31)]
FieldName = Annotated[str | None, Field(description="A field from `cotrans field add`.")]
MOST_TRANSLATED = 100


class StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class PairQuery(StrictModel):
    source: str | None = Field(None, description="Default: en.")
    target: str | None = Field(None, description="Default: es.")


class TranslateQuery(PairQuery):
    expression: str
    relation: Relation = None
    context: str | None = Field(None, description="The sentence that the expression stands in.")
    pos: Literal["NOUN", "PROPN", "VERB", "ADJ", "ADV"] | None = Field(
        None, description="The head's."
    )
    method: str = "best"
    field: FieldName = None
    top: Top = 5
    explain: bool = Field(False, description="Add the reasons for the ranking, and the contexts.")
    examples: int = Field(2, ge=0, le=10, description="Marked sentences for each candidate.")


class WordQuery(StrictModel):
    lang: Lang = "en"
    pos: Pos = None
    relation: Relation = None
    role: Role = None
    field: FieldName = None


class GroupsQuery(WordQuery):
    top: int = Field(10, ge=1, le=1_000_000, description="Collocates in each relation.")
    groups: Top = Field(12, description="Relations, the fullest first.")
    min_count: Count | None = Field(None, description="Default: 1 to 3, by the word's count.")


class SketchQuery(GroupsQuery):
    word: str
    to: str | None = Field(None, description="Translate each collocation into this language.")
    sort: Literal["logdice", "loglik", "ppmi", "count"] = "logdice"
    offset: Count = Field(0, description="Collocates to skip in each relation.")

    @model_validator(mode="after")
    def _few_translations(self) -> Self:
        if self.to and self.top > MOST_TRANSLATED:
            raise ValueError(f"with a translation, top is at most {MOST_TRANSLATED}")
        return self


class DifferenceQuery(GroupsQuery):
    first: str
    second: str


class ConcordanceQuery(WordQuery):
    word: str = Field(description="A word, a phrase, or a query in CQL.")
    collocate: str | None = None
    collocate_pos: Pos = None
    containing: str | None = Field(None, description="Keep the sentences that have this too.")
    without: str | None = Field(None, description="Drop the sentences that have this.")
    sample: int | None = Field(None, description="Keep this many lines, at random.")
    sort: Literal["best", "corpus", "left", "right", "random"] = "best"
    seed: Count = Field(0, description="Another one gives another sample or shuffle.")
    top: int = Field(20, ge=1, le=10_000)
    offset: int = 0


class ArticleQuery(StrictModel):
    name: str = Field(description="The `article` of a concordance line.")
    lang: str = "en"
    field: FieldName = None


class SimilarQuery(StrictModel):
    word: str
    lang: Lang = "en"
    to: str | None = Field(None, description="The neighbours' language. Default: the same.")
    pos: Pos = None
    method: str = "best"
    field: FieldName = None
    top: Top = 10


class SimilarityQuery(PairQuery):
    first: str
    second: str
    method: str = "best"
    explain: bool = False


class UploadQuery(StrictModel):
    name: str = Field("upload", max_length=255, description="The file's name, with its ending.")
    lang: str = "en"


class CheckQuery(StrictModel):
    draft: str = Field(description="Running text, or phrases on lines of their own.")
    lang: str = Field("en", description="The draft's language.")
    other: str | None = Field(None, description="The language that calques come from.")
    field: FieldName = None


class DocumentQuery(PairQuery):
    document: str | None = Field(None, description="Default: the field's own texts.")
    field: FieldName = None
    top: int | None = Field(None, ge=1, le=2_000, description="Default: up to 50 good ones.")
    all: bool = Field(False, description="Give the terms above the threshold, up to `top`.")
    words: bool = Field(True, description="List single words too.")


class TermsExportQuery(DocumentQuery):
    corrections: dict[str, str] = Field({}, description="Translations to export, by term.")
