"""Asks for a run that is kept with no answer, whole and streamed, with the client's default retries."""

import sys

import openai

client = openai.OpenAI(base_url=sys.argv[1] + "v1", api_key="unused")
messages = [{"role": "user", "content": "hello"}]
for stream in (False, True):
    try:
        print(list(client.chat.completions.create(model="desk", messages=messages, stream=stream)))
    except openai.APIError as error:
        print(error.code, error.body["run_id"])
