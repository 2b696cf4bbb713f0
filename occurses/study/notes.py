"""The comments on a move: setting one, and showing them."""

from ..game import Node
from ..rules import Refusal
from ..session.core import Session
from ..session.events import Alert, Events, Said


def notes_on(node: Node) -> str:
    return " ".join(filter(None, (text.lstrip("# \t") for _, text in node.comments)))


def note(session: Session, text: str = "") -> Events:
    """Comments on lines of their own stay, unless they are all that there is to take away."""
    node, saver, record = session.mode.game.node, session.context.saver, session.play.record
    if not (session.mode.has_board and node.move):
        raise Refusal("a note goes with a move, and none is on show")
    if not (text or node.comments):
        raise Refusal("this move has no note; :note TEXT gives it one")
    others = [comment for comment in node.comments if comment[0] != "beside"]
    if text:
        node.comments = [("beside", f"# {' '.join(text.split())}"), *others]
    else:
        node.comments = others if others != node.comments else []
    events: Events = [Said(f"The note on move {node.ply} is {'set' if text else 'taken away'}.")]
    events += map(Alert, saver.save(record))
    is_from_a_file = saver.autosave and saver.known[record].keys() - saver.autosave.own_files(
        record
    )
    if is_from_a_file and session.mode.record is record and not (saver.file or saver.failures):
        events.append(Said("It is kept in an automatic save.", tip="{save} FILE writes your own."))
    return events
