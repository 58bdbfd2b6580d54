// What the editor holds on a first visit.

export const STARTER = `# Change anything here, and the odds follow.
game "Three dice"
input target = 11 from 3 to 18

roll 3d6
win if sum >= target

trials 2,000
show chance of win
show distribution of sum
`;
