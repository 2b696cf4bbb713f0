"""What one side of a game on two machines may ask the other to agree to."""

from enum import Enum


class Proposal(Enum):
    """A request that needs a yes. Its value goes on the wire."""

    UNDO = "undo"
    NEW = "new"
    SWAP = "swap"

    def agrees_with(self, other: "Proposal | None") -> bool:
        """Tell whether two proposals that crossed ask for the same thing.

        Two undos do not, since each goes back to its own asker's turn.
        """
        return self is other and self is not Proposal.UNDO


PROPOSAL_WORDS = {
    Proposal.UNDO: "to take a move back",
    Proposal.NEW: "for the next game",
    Proposal.SWAP: "for a new game with the sides changed",
}
