"""The rules that hold in every scene, judged from the frames that the client sent."""

from services.conform.rules import Broken, Rule
from services.conform.stage import Stage


def judge_frames(stage: Stage) -> None:
    """Raises Broken."""
    _judge_sign_ins(stage)
    for said in stage.sent("watch"):
        if str(said.message.get("since")).isdigit():
            raise Broken(
                Rule.WATCH_AGAIN, "gave `since` a `seq`, where only a cursor is safe after a restore"
            )
    for said in stage.sent("move"):
        if said.message.get("ply") is None:
            raise Broken(Rule.NAME_POSITION, "sent a move without `ply`")
        if stage.game["takebacks"] and said.message.get("seen") is None:
            raise Broken(Rule.NAME_POSITION, "sent a move without `seen`, in a game with takebacks")
        if said.message.get("ref") is None:
            raise Broken(Rule.RESEND, "sent a move without a `ref`, and so cannot learn that it is stored")


def _judge_sign_ins(stage: Stage) -> None:
    if any(stage.token in passage.query for passage in stage.link.passages):
        raise Broken(Rule.SIGN_IN, "put its token in the URL")
    signed_in = {passage for passage in stage.link.passages if passage.header_token}
    for said in stage.link.from_client:
        if said.message["type"] == "auth":
            signed_in.add(said.passage)
        elif said.message["type"] != "ping" and said.passage not in signed_in:
            raise Broken(Rule.SIGN_IN, f"sent `{said.message['type']}` on a socket that had not signed in")
