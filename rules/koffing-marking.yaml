# Marks students' Koffing programs, which print the two `say` lines of koffing.dice.
#
#   rollbook mark koffing-marking.yaml -- python3 koffing.py
#   rollbook mark koffing-marking.yaml --each submissions -- python3 "{}"

rules: koffing.dice

# What a program that passes earns, and how long one run of it may take.
points: 10
seconds: 10
