title: Build a roll
assumes:
  - A die is re-rolled once at most, and the second roll stands.
  - An exploding die that shows its top face is rolled again, up to five times. The new roll is added, or may be another hit.
inputs:
  dice: {label: Dice, from: 1, to: 100, start: 2}
  sides: {label: Sides, from: 2, to: 100, start: 6}
  reroll: {label: Re-roll dice that show up to, from: 0, to: 100}
  explode: {label: Dice explode, start: no}
  score:
    label: Score
    choose: [Add all dice, Keep highest, Keep lowest, Count hits]
  keep: {label: Dice kept, from: 1, to: 100}
  hit: {label: A hit needs, from: 1, to: 100, start: 4}
  modifier: {label: Modifier, from: -100, to: 100, start: 0}
  target: {label: Target, from: -100, to: 10000, start: 7}
steps:
  roll: explode(reroll(dice D(sides), 0..reroll), sides, if explode then 5 else 0)
  hits_from(die, further): count(die, hit+) + (if die is sides then further else 0)
  more(further): hits_from(D(sides), further)
  exploding_hits(): hits_from(reroll(D(sides), 0..reroll), more(more(more(more(more(0))))))
  result: >
    modifier + (
      if score is "Keep highest" then highest(roll, keep)
      else if score is "Keep lowest" then lowest(roll, keep)
      else if score is "Add all dice" then roll
      else if explode then repeat(dice, exploding_hits())
      else count(roll, hit+))
  success: result >= target
show: {success: Meets the target, result: Result}
