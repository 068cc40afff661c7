"""A server on the official Python SDK. Over HTTP it prints the free port that it took."""

import socket
import sys
from typing import Annotated

import uvicorn
from mcp.server.mcpserver import Context, Elicit, Image, MCPServer, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel

server = MCPServer("peer", log_level="ERROR")


class Place(BaseModel):
    city: str
    floor: int | None = None


@server.tool(name="math.next")
def following(n: int) -> int:
    """Gives the next whole number."""
    return n + 1


@server.tool()
def upstairs(place: Place) -> Place:
    """Goes one floor up."""
    return Place(city=place.city, floor=(place.floor or 0) + 1)


@server.tool()
def picture() -> Image:
    """Draws."""
    return Image(data=b"png", format="png")


@server.tool()
async def slow(context: Context) -> str:
    """Reports."""
    await context.report_progress(1, 2, "half")
    return "done"


def ask_for_place() -> Elicit[Place]:
    return Elicit("Where?", Place)


@server.tool()
def where(place: Annotated[Place, Resolve(ask_for_place)]) -> str:
    """Asks."""
    return place.city


@server.tool()
def broken() -> str:
    """Fails."""
    raise ToolError("out of paper")


if sys.argv[1] == "stdio":
    server.run()
else:
    listener = socket.create_server(("127.0.0.1", 0))
    print(listener.getsockname()[1], flush=True)
    app = server.sse_app() if sys.argv[1] == "sse" else server.streamable_http_app()
    uvicorn.Server(uvicorn.Config(app, log_level="error")).run([listener])
