# Which sums are equally likely? Galileo's question, and two like it.
#
#   rollbook run galileo.yaml

rules: galileo.dice
seed: 42

cases:
  - {dice: 3, a: 9, b: 10}     # six combinations each, yet 10 is likelier
  - {dice: 3, a: 10, b: 11}    # mirror images of each other, so equal
  - {dice: 10, a: 34, b: 35}   # 141 combinations each, and very close
