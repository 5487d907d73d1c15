"""The skill in the Amazon developer account, through the ASK CLI."""

import json
import os
import shutil
import time
from typing import Any

from deployment import ROOT, state
from deployment.tools import DeployError, Tool

SOURCE = ROOT / "interaction_model"
STAGED = state.FOLDER / "skill-package"  # the source with its endpoint: what `ask-resources.json` names
ASK_STATES = state.FOLDER / "ask-states.json"
POLL_SECONDS = 2
MOST_POLLS = 60


class Alexa:
    def __init__(self) -> None:
        Tool("node", "The ASK CLI needs it: install Node.js 20 or newer.")
        self._ask = Tool("ask", "Run `make ask`, or `npm install --global ask-cli`.")
        self._profile = os.environ.get("ASK_DEFAULT_PROFILE") or "default"
        if self._profile not in state.read(ROOT / "ask-resources.json").get("profiles", {}):
            raise DeployError(f"ask-resources.json has no profile {self._profile}. Add it, as a copy of the default.")
        self._listing = state.read(SOURCE / "skill.json")["manifest"]["publishingInformation"]["locales"]["en-US"]
        self.name: str = self._listing["name"]
        self.opening: str = self._listing["examplePhrases"][0]
        self.last_deployed: str | None = (
            state.read(ASK_STATES).get("profiles", {}).get(self._profile, {}).get("skillId")
        )

    def find(self, named: str | None, on_stack: str | None) -> str | None:
        """Give the id of the skill to update: the one named, else one that was deployed before, else our namesake."""
        skills = self._skills()
        if named and named not in skills:
            raise DeployError(f"This Amazon developer account has no skill {named}.")
        for skill_id in (named, on_stack, self.last_deployed):
            if skill_id in skills:
                return skill_id
        namesakes = [skill_id for skill_id, names in skills.items() if self.name in names]
        if len(namesakes) > 1:
            raise DeployError(
                f"Several skills are called {self.name}. Pick one with --skill-id: {', '.join(namesakes)}"
            )
        return namesakes[0] if namesakes else None

    def create(self) -> str:
        """Make a skill that has only its name. Amazon takes no Lambda endpoint until that allows the skill's id."""
        listing = {"locales": {"en-US": {"name": self.name}}}
        manifest = state.FOLDER / "new-skill.json"
        state.write(manifest, {"manifest": {"publishingInformation": listing, "apis": {"custom": {}}}})
        arguments = ("create-skill-for-vendor", "--manifest", f"file:{manifest.relative_to(ROOT)}")
        skill_id: str = self._smapi(*arguments, failure="Amazon did not make the skill.")["skillId"]
        self._remember(skill_id)
        for _ in range(MOST_POLLS):
            status = self._smapi("get-skill-status", "--skill-id", skill_id, failure="Amazon did not find the skill.")
            outcome = status["manifest"]["lastUpdateRequest"]
            if outcome["status"] == "SUCCEEDED":
                return skill_id
            if outcome["status"] == "FAILED":
                raise DeployError(f"Amazon did not make the skill: {json.dumps(outcome.get('errors'))}")
            time.sleep(POLL_SECONDS)
        raise DeployError("Amazon is still making the skill.")

    def deploy(self, skill_id: str, endpoint: dict[str, str]) -> None:
        """Upload the skill package with this endpoint, wait for the models to build, and turn on testing."""
        self._remember(skill_id)
        shutil.rmtree(STAGED, ignore_errors=True)
        shutil.copytree(SOURCE, STAGED)
        manifest = state.read(SOURCE / "skill.json")
        manifest["manifest"]["apis"]["custom"]["endpoint"] = endpoint
        state.write(STAGED / "skill.json", manifest)
        # The hash tells only what was last sent from here, and the skill may have been changed since.
        failure = "Amazon did not take the skill, or did not turn on testing."
        self._ask.run("deploy", "--ignore-hash", "--profile", self._profile, failure=failure)

    def _skills(self) -> dict[str, list[str]]:
        """Give the names of each skill in the account, by its id."""
        failure = f"Cannot list your Alexa skills. To sign in to Amazon, run: {self._ask.path} configure"
        skills: dict[str, list[str]] = {}
        onwards: tuple[str, ...] = ()
        while True:
            page = self._smapi("list-skills-for-vendor", *onwards, failure=failure)
            skills |= {each["skillId"]: list(each.get("nameByLocale", {}).values()) for each in page.get("skills", ())}
            if not page.get("nextToken"):
                return skills
            onwards = ("--next-token", page["nextToken"])

    def _remember(self, skill_id: str) -> None:
        states: dict[str, Any] = {"askcliStatesVersion": "2020-03-31", "profiles": {}} | state.read(ASK_STATES)
        states["profiles"][self._profile] = {"skillId": skill_id}
        state.write(ASK_STATES, states)

    def _smapi(self, *arguments: str, failure: str) -> Any:
        output = self._ask.output("smapi", *arguments, "--profile", self._profile, "--full-response", failure=failure)
        try:
            return json.loads(output)["body"]
        except (ValueError, KeyError, TypeError) as error:
            raise DeployError(f"{failure}\nThe ASK CLI said: {output.strip()}") from error
