"""The JSON bodies that the API takes. A name that is not here is refused."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from tuml.limits import MAX_QUERY_RESULTS

TABLE_ENRICHMENT = "701db916-fc83-57ab-0000-000000000012"
Off = Literal[False]  # for a feature that tuml lacks, which a client may still turn off


class _Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        return {name: value for name, value in given.items() if value is not None} if isinstance(given, dict) else given


class _Feature(_Parameters):
    enabled: Off


class _TableResults(_Parameters):
    enabled: bool = False
    count: int = Field(default=10, ge=0, le=MAX_QUERY_RESULTS)


class Query(_Parameters):
    natural_language_query: str = ""
    collection_ids: list[str] = []
    count: int = Field(default=10, ge=0)
    offset: int = Field(default=0, ge=0)
    table_results: _TableResults = _TableResults()
    highlight: Off = False
    spelling_suggestions: Off = False
    passages: _Feature | None = None
    similar: _Feature | None = None
    suggested_refinements: _Feature | None = None

    @model_validator(mode="after")
    def _within_limit(self) -> Self:
        if self.count + self.offset > MAX_QUERY_RESULTS:
            raise ValueError(f"'count' plus 'offset' is more than {MAX_QUERY_RESULTS:,}, which is the limit")
        return self


class _Enrichment(_Parameters):
    enrichment_id: str
    fields: list[str] = ["html"]


class NewCollection(_Parameters):
    name: str = Field(min_length=1)
    description: str = ""
    language: str = "en"
    ocr_enabled: Off = False
    enrichments: list[_Enrichment] = []

    @property
    def field(self) -> str:
        return self.enrichments[0].fields[0] if self.enrichments else "html"

    @model_validator(mode="after")
    def _only_tables_on_one_field(self) -> Self:
        for enrichment in self.enrichments:
            if enrichment.enrichment_id != TABLE_ENRICHMENT:
                raise ValueError(
                    f"tuml does not implement the 'enrichment_id' '{enrichment.enrichment_id}'."
                    f" Its one enrichment is {TABLE_ENRICHMENT}"
                )
            if len(enrichment.fields) != 1 or enrichment.fields != [self.field]:
                raise ValueError("'fields' must name one field. Make a collection for each that holds tables")
            if self.field in ("", "document_id", "metadata", "result_metadata"):
                raise ValueError(f"'fields' cannot name '{self.field}'. Choose the field that holds HTML")
        return self
