"""What one model's calls cost, and the most that the next one could."""

import msgspec

from elbench_desktop.core.calls import Reply, Request
from elbench_desktop.core.experiment import ModelSpec, Price
from elbench_desktop.engine.room import built_tokens, likely_input, rough_tokens

_UNSEEN_TOKENS = 500  # what a provider adds to a request, until a reply has shown it to be less
_WORST_TOKEN_RATIO = 2.0  # until a reply has shown how the model counts this text
_RATIO_MARGIN = 1.15
_MARKS_OF_A_MESSAGE = 8
_LEAST_ROOM = 32


class Meter:
    def __init__(self, spec: ModelSpec) -> None:
        self._spec = spec
        self._price = spec.price or Price(input=0, output=0)
        self._priced = bool(spec.price or spec.simulated)
        self._token_ratios: dict[str, float] = {}  # by part, for long texts
        self._unseen: dict[bool, int] = {}  # by whether there is a schema
        self._overrun = 1.0  # some providers let a model think beyond the output limit
        self._replies = self._output_tokens = 0

    def cost(self, request: Request, reply: Reply) -> float | None:
        self._learn(request, reply)
        if reply.billed_usd is not None:
            return reply.billed_usd
        if not self._priced:
            return None
        if reply.input_tokens or reply.output_tokens or not (reply.text or reply.reasoning):
            return self._price.of(reply.input_tokens, reply.output_tokens, reply.cached_tokens)
        # The server gave no counts, which does not make the reply free.
        return self._price.of(likely_input(request), rough_tokens(reply.reasoning + reply.text))

    def worst(self, request: Request) -> float:
        output = round(request.max_tokens * self._overrun)
        return self._price.of(self._most_input(request), output)

    def likely(self, request: Request) -> float:
        usual = self._price.of(likely_input(request), self.usual_output())
        return min(usual, self.worst(request))

    def room_bought(self, request: Request, money: float) -> int:
        """The output limit that the money surely buys; 0 when that is too little for any reply."""
        price, most = self._price, self._most_input(request)
        a_token = (price.of(most, 1) - price.of(most, 0)) * self._overrun
        room = int((money - price.of(most, 0)) / a_token) - 1 if a_token else 0
        return room if room >= _LEAST_ROOM else 0

    def usual_output(self) -> int:
        return self._output_tokens // max(self._replies, 1)

    def _most_input(self, request: Request) -> int:
        if request.item and (built := built_tokens(request)):
            seen = self._token_ratios.get(request.item.part)
            ratio = seen * _RATIO_MARGIN if seen else _WORST_TOKEN_RATIO
            texts = [self._spec.system_prompt or ""]
        else:
            built, ratio, texts = 0, 0, [message.content for message in request.messages]
        size = sum(len(text.encode()) for text in texts)  # no token is shorter than a byte
        schema = len(msgspec.json.encode(request.schema)) if request.schema else 0
        marks = _MARKS_OF_A_MESSAGE * len(request.messages)
        unseen = self._unseen.get(bool(schema), _UNSEEN_TOKENS)
        return round(built * ratio) + size + schema + marks + unseen

    def _learn(self, request: Request, reply: Reply) -> None:
        self._replies += 1
        self._output_tokens += reply.output_tokens
        self._overrun = max(self._overrun, reply.output_tokens / request.max_tokens)
        if not reply.input_tokens:
            return
        if request.item and (built := built_tokens(request)):
            part = request.item.part
            ratios = (1.0, reply.input_tokens / built, self._token_ratios.get(part, 0))
            self._token_ratios[part] = max(ratios)
        else:  # what a provider adds is less than the whole of the smallest input that it counted
            kind = bool(request.schema)
            self._unseen[kind] = min(reply.input_tokens, self._unseen.get(kind, reply.input_tokens))
