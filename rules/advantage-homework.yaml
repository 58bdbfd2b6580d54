# Homework on attacking with advantage: a different kobold for each of thirty students.
#
#   rollbook worksheet advantage-homework.yaml --out week2

rules: advantage.dice
seed: 7
students: 30
vary: {armor: 8..19, hp: 4..10}
trials: 10000

title: Attacking with advantage
wording: |
  You attack a kobold that has armor class {armor} and {hp} hit points.
  Roll two 20-sided dice and keep the higher. You hit if it is {armor} or more.
  A hit deals one 8-sided die plus 2, and defeats the kobold if that is {hp} or more.

questions:
  - ask: How likely are you to hit?
    answer: chance of hit
    form: percentage
    decimals: 2
  - ask: How likely are you to hit and defeat the kobold in one turn?
    answer: chance of defeated
    form: percentage
    decimals: 2
  - ask: Does advantage double your chance of hitting? Explain.
    written: No. It squares the chance of missing, since both dice must miss.
