"""The baseline: a one-intent skill written the usual way, on the ASK SDK and its DynamoDB adapter."""

import os
from collections.abc import Callable
from typing import Any

import boto3
from ask_sdk_core.skill_builder import CustomSkillBuilder
from ask_sdk_core.utils import is_intent_name
from ask_sdk_dynamodb.adapter import DynamoDbAdapter


def pass_go(handler_input: Any) -> Any:
    manager = handler_input.attributes_manager
    state = manager.persistent_attributes
    state["balance"] = int(state.get("balance", 1500)) + 200
    manager.save_persistent_attributes()
    return handler_input.response_builder.speak(f"You have {state['balance']}.").response


def build(adapter: Any) -> Callable[[Any, Any], Any]:
    builder = CustomSkillBuilder(persistence_adapter=adapter)
    builder.request_handler(can_handle_func=is_intent_name("PassGo"))(pass_go)
    return builder.lambda_handler()


handler = build(DynamoDbAdapter(table_name=os.environ["STOCK_TABLE"], dynamodb_resource=boto3.resource("dynamodb")))
