// Package forecast plays a fight many times by its game's own checks, and estimates how it ends.
//
// The rules are asked each question once. Every way that a check can fall is listed with its chance (cases.go), and each
// fighter becomes a machine whose states are found as they are reached (machine.go). A fight then only draws from those
// lists and follows those links (battle.go). Fights are played in numbered blocks, each with its own dice, so a seed gives
// the same answer on any number of cores (simulation.go).
package forecast
