"""Uses the official openai client against the server named, and prints what it saw as JSON."""

import json
import sys

import openai

url, token = sys.argv[1:]
client = openai.OpenAI(base_url=url + "v1", api_key=token, max_retries=0)
model = client.models.list().data[0].id


def asking(text):
    return {"model": model, "messages": [{"role": "user", "content": text}]}


def failure_of(action):
    try:
        action()
    except openai.APIError as error:
        return f"{type(error).__name__} {error.code}"


whole = client.chat.completions.create(**asking("héllo 世界"))
chunks = list(
    client.chat.completions.create(
        **asking("one two three"), stream=True, stream_options={"include_usage": True}
    )
)
with client.chat.completions.stream(**asking("helper")) as stream:
    gathered = stream.get_final_completion()

seen = {
    "model": client.models.retrieve(model).id,
    "whole": whole.choices[0].message.content,
    "whole_tokens": whole.usage.total_tokens,
    "pieces": [c.choices[0].delta.content for c in chunks if c.choices and c.choices[0].delta.content],
    "ids": len({chunk.id for chunk in chunks}),
    "stream_tokens": chunks[-1].usage.total_tokens,
    "gathered": gathered.choices[0].message.content,
    "failed": failure_of(lambda: client.chat.completions.create(**asking("fail"))),
    "failed_midway": failure_of(lambda: list(client.chat.completions.create(**asking("fail"), stream=True))),
    "wrong_key": failure_of(lambda: client.with_options(api_key="wrong").models.list()),
}
print(json.dumps(seen))
