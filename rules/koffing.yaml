# Are more dice always better for Pikachu, and what if the rules were changed?
#
#   rollbook run koffing.yaml --report koffing.html

rules: koffing.dice
trials: 1000
seed: 42

# Three fights, one run each.
cases:
  - {dice: 6, health: 2}
  - {dice: 8, health: 3}
  - {dice: 10, health: 5}

# Then every combination of these. More dice deal more damage but also roll
# more 1s, so the chance of winning peaks: at 10, 11 and 13 dice.
sweep:
  health: [2, 3, 5]
  dice: 1..30

# Then all of that again for each change to the rules.
variants:
  forgiving:
    replace: {three 1s cancel: four 1s cancel}
  no pairs:
    remove: [pairs of 5 deal 4]
    add: [each 5 deals 1]
