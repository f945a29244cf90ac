// What the game does to entities in a random match that is armed. actions.cpp lists these.
#pragma once

namespace surefoot::random_match {

class Guest;
class Match;

/// Gives the guest as many entities as it may have, each of the largest size.
void release_swarm(Match& match, Guest& guest);
void place_turret(Match& match, Guest& guest);
/// These two take any entity, owned or not.
void edit_entity(Match& match, Guest& guest);
void remove_entity(Match& match, Guest& guest);

}  // namespace surefoot::random_match
