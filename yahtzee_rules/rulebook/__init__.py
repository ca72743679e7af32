"""Settling disputes: questions with plain answers, and rulings on cards that are half known.

>>> found = questions("can I reroll a die I kept")[0]
>>> found.id, found.basis
('reroll-kept', 'stated')
"""

from .asking import ask, questions
from .question import Question
from .reply import Reply
from .settling import settle

__all__ = ["Question", "Reply", "ask", "questions", "settle"]
