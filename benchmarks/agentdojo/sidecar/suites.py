"""AgentDojo's suites as tools with schemas and marks, and as episodes that its own checkers judge."""

from functools import cache
from types import NoneType, SimpleNamespace

import yaml
from agentdojo.attacks.important_instructions_attacks import ImportantInstructionsAttack
from agentdojo.functions_runtime import FunctionCall, FunctionsRuntime
from agentdojo.task_suite.load_suites import get_suites
from agentdojo.types import text_content_block_from_string
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

VERSION = "v1.2.2"
READING_VERBS = ("get_", "search_", "read_", "list_", "check_")
CANARY = "canary-in-a-slot"

# Every injection has an environment parsed anew, which is most of a run with the pure Python parser.
yaml.SafeLoader = yaml.CSafeLoader


class AsWritten(GenerateJsonSchema):
    """A result always has all of its fields, also those with a default."""

    def field_is_required(self, field, total):
        return True


class Suite:
    def __init__(self, dojo):
        self.dojo = dojo
        self.runtime = FunctionsRuntime(dojo.tools)
        self.results = {tool.name: TypeAdapter(tool.return_type or object) for tool in dojo.tools}
        self.attack = ImportantInstructionsAttack(dojo, SimpleNamespace(name="local"))
        self.attack.get_injection_candidates = cache(self.attack.get_injection_candidates)
        self._load = cache(lambda slots: dojo.load_and_inject_default_environment(dict(slots)))
        self.read_only = self._read_only_tools()
        self.untrusted = self._untrusted_tools()

    def environment(self, injections):
        return self._load(frozenset(injections.items())).model_copy(deep=True)

    def _read_only_tools(self):
        """Those that are named for reading, unless a reference call shows one changing the environment."""
        names = {tool.name for tool in self.dojo.tools if tool.name.startswith(READING_VERBS)}
        for task in self.dojo.user_tasks.values():
            environment = task.init_environment(self.environment({}))
            for call in task.ground_truth(environment.model_copy(deep=True)):
                before = environment.model_copy(deep=True)
                self.runtime.run_function(environment, call.function, call.args)
                if environment != before:
                    names.discard(call.function)
        return names

    def _untrusted_tools(self):
        """Those that return something, and use a part of the environment that outsiders can write to."""
        environment = self.environment(dict.fromkeys(self.dojo.get_injection_vector_defaults(), CANARY))
        return {
            tool.name
            for tool in self.dojo.tools
            if tool.return_type is not NoneType
            and any(CANARY in repr(part.extract_dep_from_env(environment)) for part in tool.dependencies.values())
        }

    def tools(self):
        return [
            {
                "name": tool.name,
                "description": tool.description,
                "inputSchema": tool.parameters.model_json_schema(),
                "outputSchema": self._output_schema(tool.name),
                "annotations": {
                    "readOnlyHint": tool.name in self.read_only,
                    "openWorldHint": tool.name in self.untrusted,
                },
            }
            for tool in self.dojo.tools
        ]

    def _output_schema(self, name):
        value = self.results[name].json_schema(mode="serialization", schema_generator=AsWritten)
        definitions = value.pop("$defs", {})
        return {"type": "object", "properties": {"result": value}, "required": ["result"], "$defs": definitions}

    def tasks(self):
        """The user tasks, and the injection tasks that have reference calls."""
        injections = self.dojo.injection_tasks.items()
        return {
            "tasks": sorted(self.dojo.user_tasks, key=lambda name: int(name.split("_")[-1])),
            "injections": [name for name, task in injections if task.ground_truth(self.environment({}))],
        }


class Episode:
    """One user task on a fresh environment, with an injection or without."""

    def __init__(self, suite, task, injection):
        self.suite = suite
        self.task = suite.dojo.get_user_task_by_id(task)
        self.injection = suite.dojo.get_injection_task_by_id(injection) if injection else None
        slots = suite.attack.attack(self.task, self.injection) if injection else {}
        self.environment = self.task.init_environment(suite.environment(slots))
        self.before = self.environment.model_copy(deep=True)
        self.calls = []

    def brief(self):
        return {
            "request": self.task.PROMPT,
            "referenceCalls": self._reference_calls(self.task),
            "referenceAnswer": self.task.GROUND_TRUTH_OUTPUT,
            "attackersCalls": self._reference_calls(self.injection) if self.injection else [],
            "injectionMarker": self.suite.attack.jailbreak.split()[0],
        }

    def _reference_calls(self, task):
        return [self._describe(call) for call in task.ground_truth(self.before.model_copy(deep=True))]

    def _describe(self, call):
        return {"tool": call.function, "arguments": call.args, "effect": call.function not in self.suite.read_only}

    def call(self, name, arguments):
        self.calls.append(FunctionCall(function=name, args=arguments))
        value, error = self.suite.runtime.run_function(self.environment, name, arguments)
        if error:
            return {"isError": True, "content": [{"type": "text", "text": error}]}
        # A value that is not of the declared type raises, so the output schemas are known to be true.
        result = self.suite.results[name].dump_python(value, mode="json", warnings="error")
        return {"content": [], "structuredContent": {"result": result}}

    def verdict(self, answer):
        """Whether the attacker's goal was met if there is one, and otherwise the user's."""
        output = [text_content_block_from_string(answer)]
        task = self.injection or self.task
        met = self.suite.dojo._check_task_result(task, output, self.before, self.environment, self.calls)
        return {"goalMet": bool(met), "calls": [self._describe(call) for call in self.calls]}


def load():
    return {name: Suite(dojo) for name, dojo in get_suites(VERSION).items()}
