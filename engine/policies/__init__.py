"""The answers to one question: how likely is each hand to take each action here?"""
