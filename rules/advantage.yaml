# What are advantage and disadvantage worth, against each armor?
#
#   rollbook run advantage.yaml --chart advantage.svg

rules: advantage.dice
seed: 42

sweep:
  armor: 5..20

# The rule file attacks with advantage, so the rows marked "original" are those.
variants:
  plain:
    replace: {attack = d20 with advantage: attack = d20}
  disadvantage:
    replace: {attack = d20 with advantage: attack = d20 with disadvantage}
