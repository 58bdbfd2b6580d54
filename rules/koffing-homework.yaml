# Homework on Koffing: a different problem for each of thirty students.
#
#   rollbook worksheet koffing-homework.yaml --out week1     sheets, key and quiz files
#   rollbook grade koffing-homework.yaml answers.csv         mark what they hand in
#   rollbook mistakes koffing-homework.yaml dice=9 health=5  what one sheet can miss

rules: koffing.dice

# Keep the seed, and you can make the same sheets again. Change it for new ones.
seed: 7

# Or a list, [Ada, Bo], or the name of a spreadsheet saved as CSV, roster.csv.
students: 30

# Each student gets one value of each, such that the answer is not too lopsided.
vary: {dice: 8..20, health: 2..8}
require: {chance of win: 20%..80%}

# What students are told to simulate. It sets how close their answers must be.
trials: 10000

questions:
  - ask: Pikachu rolls {dice} dice against a Koffing with {health} health. How likely is he to win?
    answer: chance of win
  - ask: How much damage does he deal on average, counting a cancelled attack as 0?
    answer: mean of damage
