# Homework on Galileo's puzzle: which of two sums is likelier?
#
#   rollbook worksheet galileo-homework.yaml --out week3

rules: galileo.dice
seed: 7
students: 12

# The sums depend on the number of dice, so each student gets one of these cases.
cases:
  - {dice: 3, a: 9, b: 10}
  - {dice: 3, a: 10, b: 11}
  - {dice: 3, a: 11, b: 12}
  - {dice: 3, a: 8, b: 13}
  - {dice: 3, a: 7, b: 13}
  - {dice: 4, a: 12, b: 13}
  - {dice: 4, a: 11, b: 17}
  - {dice: 4, a: 14, b: 16}
  - {dice: 4, a: 10, b: 19}
  - {dice: 5, a: 15, b: 19}
  - {dice: 5, a: 17, b: 18}
  - {dice: 5, a: 14, b: 22}
trials: 1000000

title: Galileo's dice
wording: Roll {dice} ordinary dice, and add them up.

questions:
  - ask: How likely is a sum of {a}?
    answer: chance of sum = a
  - ask: How likely is a sum of {b}?
    answer: chance of sum = b
  - ask: Which sum is likelier?
    answer: compare sum = a versus sum = b
    choices: ["A sum of {a}", "A sum of {b}"]
  - ask: Two sums can be made from equally many combinations, and yet not be equally likely. Why?
    written: A combination of different faces can fall in more orders than one with equal faces.
