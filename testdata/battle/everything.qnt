// Beside the trace of battles.qnt, lists every turn that strategy.qnt can take,
// under every order. So the Go tests can compare it with their playbook in full,
// and not by sampling.
module everything {
  import rules.* from "../../docs/battle/rules"
  import strategy from "../../docs/battle/strategy"
  import battles from "./battles"

  pure val CAST = [Priest, Bard, Necromancer, EnemyE]
  pure val ORDERS = CAST.toSet().setOfMaps(1.to(4)).map(roll => CAST.byInitiative(roll))

  /// The turns that can be the next, from all that the last step reached.
  var turns: Set[{ before: Battle, move: Move, after: Battle }]

  /// Only the first state has these.
  var hopeless: Set[List[Creature]]

  pure def turnsFrom(states: Set[Battle]): Set[{ before: Battle, move: Move, after: Battle }] =
    states.filter(b => not(b.isOver()))
      .map(b => strategy::playbookMoves(b).map(move => { before: b, move: move, after: b.after(move) }))
      .flatten()

  action init = all {
    battles::init,
    turns' = turnsFrom(ORDERS.map(order => start(order, ENEMY_HP))),
    hopeless' = strategy::HOPELESS_ORDERS,
  }

  action step = all {
    battles::step,
    turns' = turnsFrom(turns.map(turn => turn.after)),
    hopeless' = Set(),
  }

  val strategyKeepsItsPromise = battles::strategyKeepsItsPromise
}
