from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

FOLDER = Path(__file__).parents[2] / "notebooks"
# What each notebook's tables must show, and how many plots it draws.
EXPECTED = {
    "contexts.ipynb": (["clean water", "rain", "wind"], 3),
    "translating.ipynb": (["lluvia", "ct-head", "mina"], 1),
    "papers.ipynb": (["vobj", "ct-dep", "citius", "gold:collocations-en-es.tsv"], 2),
}


@pytest.mark.parametrize("name", [path.name for path in sorted(FOLDER.glob("*.ipynb"))])
def test_a_notebook_runs_and_shows_its_tables_and_plots(name, demo_store, monkeypatch):
    notebook = nbformat.read(FOLDER / name, as_version=4)
    nbformat.validate(notebook)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert cells[0].metadata.tags == ["parameters"]
    assert not any(cell.outputs for cell in cells), "Clear the outputs before committing."
    cells[0].source += f"\nSTORE = {str(demo_store)!r}"
    monkeypatch.delenv("MPLBACKEND", raising=False)

    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": FOLDER}}).execute()

    outputs = [output for cell in cells for output in cell.outputs]
    shown = [output.get("data") or {"text/html": output.text} for output in outputs]
    text = "".join(data.get("text/html", "") for data in shown)
    words, plots = EXPECTED[name]
    assert [word for word in words if word not in text] == []
    assert sum("image/png" in data for data in shown) == plots
