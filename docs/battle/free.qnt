// Free play against one enemy: everyone may do anything that the rules allow.
// Either side can win, so enemyDoesNotDie, noHeroDies and someHeroSurvives all fail.
module free {
  import rules.* from "./rules"

  action init = rollInitiative([EnemyE], ENEMY_HP)
  action step = takeTurn(battle.moves())
}
