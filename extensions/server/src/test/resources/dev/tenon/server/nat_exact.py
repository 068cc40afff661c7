"""An exact-match evaluator for "nat eval", whose own evaluators need further packages or a model."""

from nat.builder.evaluator import EvaluatorInfo
from nat.cli.register_workflow import register_evaluator
from nat.data_models.evaluator import EvaluatorBaseConfig
from nat.plugins.eval.data_models.evaluator_io import EvalOutputItem
from nat.plugins.eval.evaluator.base_evaluator import BaseEvaluator


class ExactConfig(EvaluatorBaseConfig, name="exact"):
    pass


class Exact(BaseEvaluator):
    async def evaluate_item(self, item):
        score = float(item.output_obj == item.expected_output_obj)
        return EvalOutputItem(id=item.id, score=score, reasoning="")


@register_evaluator(config_type=ExactConfig)
async def exact(config, builder):
    yield EvaluatorInfo(config=config, evaluate_fn=Exact().evaluate, description="Exact match")
