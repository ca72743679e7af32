"""Settling disputes: questions with plain answers, and rulings on cards that are half known."""

from .asking import ask, questions
from .question import Question
from .reply import Reply
from .settling import settle

__all__ = ["Question", "Reply", "ask", "questions", "settle"]
