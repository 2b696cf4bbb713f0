"""Setting and showing the comments on a move."""

import os

from ..rules import Refusal
from ..saves.notices import NOTE
from ..session.core import Session
from ..session.events import Events, Said
from ..tree import Node


def notes_on(node: Node) -> str:
    """Join a move's comments into one text, without their # signs."""
    texts = (text.removeprefix(NOTE).lstrip("# \t") for _, text in node.comments)
    return " ".join(filter(None, texts))


def note(session: Session, text: str = "") -> Events:
    """Set the note on the move on show. With no text, take it away."""
    node = session.mode.game.node
    if session.mode.has_board and not session.shows_saved_game:
        raise Refusal("a lesson, puzzle or retry is not saved, so it takes no notes")
    if not (session.mode.has_board and node.move):
        raise Refusal("a note goes with a move, and none is on show")
    if not (text or node.comments):
        raise Refusal("this move has no note; :note TEXT gives it one")
    saver = session.context.saver
    if node.comments:
        saver.remove_older_copies(session.mode.record)
    if text:
        node.set_note(" ".join(text.split()))
    else:
        node.erase_note()
    events: Events = [Said(f"The note on move {node.ply} is {'set' if text else 'taken away'}.")]
    events += session.save_game()
    if not saver.failures and (paths := saver.files_behind(session.mode.record)):
        name = os.path.basename(paths[-1])
        where = f"It is in an automatic save, not in {name}."
        events.append(Said(where, tip="{save} FILE puts it there."))
    return events
