"""What a route may ask for besides its query."""

from typing import Annotated

from fastapi import Depends, Request

from cotrans.api import Cotrans
from cotrans.web.batcher import RequestBatcher


async def _batcher(request: Request) -> RequestBatcher:
    return request.app.state.batcher


async def _model(request: Request) -> Cotrans:
    return request.app.state.batcher.model


async def _body(request: Request) -> bytes:
    return await request.body()


Batcher = Annotated[RequestBatcher, Depends(_batcher)]
Model = Annotated[Cotrans, Depends(_model)]
RawBody = Annotated[bytes, Depends(_body)]
A_BODY = {"requestBody": {"content": {"application/octet-stream": {}}, "required": True}}
