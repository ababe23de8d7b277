"""A client's documents as paragraphs of mended text."""

from cotrans.formats.documents.reader import Document, read_document, read_documents, text_document

__all__ = ["Document", "read_document", "read_documents", "text_document"]
