# Marks students' advantage programs, which print the two `say` lines of advantage.dice.
#
#   rollbook mark advantage-marking.yaml -- java Advantage.java

rules: advantage.dice

# Every program is given these. Rollbook adds any more that a likely mistake needs.
cases:
  - {armor: 14, hp: 7}
  - {armor: 20, hp: 3}
  - {armor: 5, hp: 10}

points: 10
