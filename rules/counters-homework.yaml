# Homework for pencil and paper: a different bag of counters for each pupil.
#
#   rollbook worksheet counters-homework.yaml --out week1   sheets, key and quiz files
#   rollbook grade counters-homework.yaml answers.csv       mark what they hand in

rules: counters.dice

# Keep the seed, and you can make the same sheets again. Change it for new ones.
seed: 7

# Or a list, [Ada, Bo], or the name of a spreadsheet, roster.xlsx.
students: 30

vary: {reds: 3..9, blues: 2..9}
distinct: yes

title: Counters in a bag
introduction: Show your working.
wording: |
  A bag holds {reds} red counters and {blues} blue counters.
  Without looking, you take out one counter and keep it. Then you take out another.

questions:
  - ask: Write the probability on each branch. Then multiply along each path.
    written: The chances at each fork add up to 1.
    diagram: tree
    points: 2
    space: 0
  - ask: What is the probability that both counters are red?
    answer: chance that both are red
    form: fraction
    points: 2
    space: 2
  - ask: What is the probability that you get one counter of each colour?
    answer: chance that exactly one is red
    form: fraction
    points: 2
    space: 2
  - ask: Suppose you put the first counter back. Are two reds now more likely, or less likely? Why?
    written: More likely, because all {reds} red counters are in the bag for the second pick.
    space: 2
