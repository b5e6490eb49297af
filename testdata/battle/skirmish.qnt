// Free play against two weak enemies, which meets the rules that the three
// specifications seldom do, such as a ritual broken while an enemy lives on.
module skirmish {
  import rules.* from "../../docs/battle/rules"

  action init = rollInitiative([EnemyE, EnemyF], 35)
  action step = takeTurn(battle.moves())
}
