"""Uses a Tenon server through the official Python SDK, and prints what it saw as JSON.

Arguments: the mode (legacy or auto), then an address or a command.
"""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters, types


async def main(mode, *where):
    questions = []

    async def ask(context, params):
        questions.append(params.message)
        return types.ElicitResult(action="accept", content={"approve": "refuse-me" not in params.message})

    server = where[0] if len(where) == 1 else StdioServerParameters(command=where[0], args=list(where[1:]))
    async with Client(server, mode=mode, elicitation_callback=ask) as client:
        seen = {"revision": client.protocol_version, "questions": questions}
        seen["tools"] = [tool.name for tool in (await client.list_tools()).tools]
        for key, tool, arguments in [
            ("exact", "echo", {"amount": "12345678901234567.890", "id": 9007199254740993}),
            ("fraction", "twice", {"n": 5.7}),
            ("printing", "shout", {"text": "h\u00e9 \U0001f600"}),
            ("tree", "tree", {}),
            ("approved", "refund", {"order": "o1\u202e"}),
            ("denied", "refund", {"order": "refuse-me"}),
            ("agent", "clerk", {"input": "o2"}),
        ]:
            result = await client.call_tool(tool, arguments)
            seen[key] = {"error": result.is_error, "text": result.content[0].text, "value": result.structured_content}
    print(json.dumps(seen))


asyncio.run(main(*sys.argv[1:]))
