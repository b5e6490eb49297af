// Package crosscheck has only tests. They run the real Quint on the
// specifications in docs/battle, replay its battles under the rules in Go, and
// show that a rule changed on one side alone does not get past them.
package crosscheck
