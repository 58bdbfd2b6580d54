# Marks students' programs for Galileo's puzzle, which count how often two sums come up.
#
#   rollbook mark galileo-marking.yaml -- python3 galileo.py

rules: galileo.dice
trials: 100000

# galileo.dice has no `say` lines, so these are what a program must print.
say:
  - "Sum {a} came up {times sum = a} times in {trials} rolls."
  - "Sum {b} came up {times sum = b} times in {trials} rolls."

cases:
  - {dice: 3, a: 9, b: 10}
  - {dice: 3, a: 10, b: 11}
  - {dice: 10, a: 34, b: 35}

points: 10
seconds: 20
