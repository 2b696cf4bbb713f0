"""Every sentence, made from events and analyses.

A game's own title and goals stand with its rules, and the cause of a refusal where it is raised.
"""
