"""The benchmark's one tool, for the NeMo Agent Toolkit. Pauses.java is its twin."""

import asyncio

from nat.builder.function_info import FunctionInfo
from nat.cli.register_workflow import register_function
from nat.data_models.function import FunctionBaseConfig


class PauseConfig(FunctionBaseConfig, name="pause"):
    pass


@register_function(config_type=PauseConfig)
async def register_pause(config, builder):
    async def pause(step: int, millis: int, needs: str) -> str:
        await asyncio.sleep(millis / 1000)
        return f"finished step {step}"

    yield FunctionInfo.from_fn(pause, description="Waits.")
