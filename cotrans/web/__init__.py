"""The workbench: a JSON API over `cotrans.load`, and a page over that API."""
