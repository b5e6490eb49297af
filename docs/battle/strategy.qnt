// The heroes follow a playbook against one enemy, who may still do anything.
//
// In 20 of the 24 orders the playbook kills the enemy and no hero dies. In the
// other four no strategy can, so noHeroDies fails and noAvoidableDeath holds.
module strategy {
  import rules.* from "./rules"

  // ---- What the heroes look at ----

  /// Of two enemies, the one who moves first casts the ritual, and so must die first.
  pure def target(b: Battle): Creature = b.order.select(c => b.livingEnemies().contains(c)).head()

  pure def wouldKill(b: Battle, base: int): bool = b.damage(base) >= b.hp.get(b.target())

  /// The caster's next turn completes the ritual.
  pure def lastChance(b: Battle): bool =
    b.ritual == UnderWay({ caster: b.target(), turnsLeft: 1 })

  /// An enemy can strike before another hero can act. One who has yet to begin the ritual cannot.
  pure def enemyIsNext(b: Battle): bool = {
    val upNext = b.waiting().select(c => not(b.paralysed.contains(c))).head()
    not(upNext.isHero()) and b.ritual != NotBegun
  }

  // ---- The playbook: the first line that applies ----

  pure def priestMove(b: Battle): Move =
    // A wounded hero is one blow from death.
    if (b.livingHeroes().exists(hero => b.hp.get(hero) < HERO_HP)) Heal
    // A song is worth more than an attack, while there is time to use it.
    else if (b.paralysed.contains(Bard) and not(b.lastChance())) Free(Bard)
    else if (b.paralysed.contains(Necromancer) and not(b.enemyIsNext())) Free(Necromancer)
    else Attack(b.target())

  pure def bardMove(b: Battle): Move =
    // Never sing for the enemy: an inspired blow kills outright.
    if (not(b.enemyIsNext())) Sing
    else if (b.paralysed.contains(Priest)) Free(Priest)
    else Attack(b.target())

  pure def necromancerMove(b: Battle): Move = {
    val survivesIt = b.hp.get(Necromancer) > LANCE_COST_HP
    val worthIt = or {
      b.wouldKill(LANCE_HP),
      b.lastChance(),
      b.song and not(b.enemyIsNext()), // six attacks in one, and help comes before the enemy does
    }
    if (survivesIt and worthIt) Lance(b.target()) else Attack(b.target())
  }

  pure def playbook(b: Battle): Move =
    if (b.paralysed.contains(b.actor)) StandStill
    else if (b.wouldKill(ATTACK_HP)) Attack(b.target())
    else match b.actor {
      | Priest => b.priestMove()
      | Bard => b.bardMove()
      | _ => b.necromancerMove()
    }

  /// The playbook can only narrow what the rules allow.
  pure def playbookMoves(b: Battle): Set[Move] =
    if (b.actor.isHero()) b.moves().intersect(Set(b.playbook())) else b.moves()

  action init = rollInitiative([EnemyE], ENEMY_HP)
  action step = all { not(battle.isOver()), takeTurn(battle.playbookMoves()) }

  // ---- What the playbook promises ----

  /// Here the enemy can kill a hero whatever the heroes do. `castaways-arena battle solve` shows how.
  pure val HOPELESS_ORDERS = Set(
    [EnemyE, Priest, Necromancer, Bard],
    [EnemyE, Bard, Priest, Necromancer],
    [EnemyE, Necromancer, Priest, Bard],
    [EnemyE, Necromancer, Bard, Priest],
  )

  val noAvoidableDeath = noHeroDies or HOPELESS_ORDERS.contains(battle.order)
}
