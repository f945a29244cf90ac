// Surefoot for C, and for any language that can call C. Link surefoot::c, which is libsurefoot.
// A program built with this header keeps working with every later library.
//
// Units      Metres, degrees and nanoseconds. Y is up, right-handed. Yaw 0 looks along -Z; positive
//            yaw turns left and positive pitch looks up. Text is UTF-8, ends in a zero, and is
//            copied if it is needed later.
// Results    A negative `sf_result` is an error, and `sf_last_error` says why.
// Handles    A handle is a number, and zero is none. One that is null, destroyed, no longer lent or
//            of another type gives `SF_INVALID_HANDLE`. Objects may be destroyed in any order, and
//            on any thread. Use each from one thread at a time; any number may read rules or a
//            level.
// Structs    A definition, `sf_..._def`, starts with its size. Fill it in with its `_defaults`
//            function, then change what you need. A struct that is written for you is passed with
//            its `sizeof`, or else never changes. Later releases add members only at the end.
// Arrays     A function that fills an array takes its `capacity`, and sets `count` to what there
//            is. If that is more, it gives `SF_SHORT_BUFFER`. Pass NULL and 0 to get only the
//            count.
// Callbacks  Each gets its `user` pointer, which must outlive all that can call it. It returns
//            `SF_OK`, or an error as from `sf_fail`; it must not throw or jump out. The call that
//            ran it then finishes its work and gives `SF_CALLBACK_FAILED` with the first such
//            message. What a callback is passed is lent to it, on its own thread, until it returns.
#ifndef SUREFOOT_SUREFOOT_H
#define SUREFOOT_SUREFOOT_H

#include <stdint.h>

#if defined(_WIN32) && defined(SF_BUILDING_LIBRARY)
#define SF_API __declspec(dllexport)
#elif defined(_WIN32)
#define SF_API __declspec(dllimport)
#else
#define SF_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Results ----

/// What a call gives. Later releases may add errors.
typedef int32_t sf_result;
enum {
  SF_OK = 0,                  ///< Success.
  SF_NONE = 1,                ///< Not an error: there was nothing to give, such as no event or hit.
  SF_FAILED = -1,             ///< None of the errors below.
  SF_INVALID_ARGUMENT = -2,   ///< A null pointer, a value out of range or an undeclared id.
  SF_NOT_FOUND = -3,          ///< No such file, client, character or name.
  SF_WRONG_STATE = -4,        ///< The call is not possible now.
  SF_LIMIT = -5,              ///< A stated limit was reached, or a queue is full.
  SF_IO = -6,                 ///< The system could not read, write or open something.
  SF_BAD_DATA = -7,           ///< A file or token is malformed, damaged or too new.
  SF_MISMATCH = -8,           ///< Two things that must agree do not.
  SF_INVALID_HANDLE = -100,   ///< A handle names nothing, or something else.
  SF_WRONG_TYPE = -101,       ///< A field has another type, or a scope that is not at hand.
  SF_SHORT_BUFFER = -102,     ///< An array, a text buffer or a struct is too small.
  SF_UNSUPPORTED = -103,      ///< This build of the library lacks the feature.
  SF_CALLBACK_FAILED = -104,  ///< A callback returned an error.
  SF_OUT_OF_MEMORY = -105,    ///< Destroy the object that was being changed.
  SF_NOT_ALLOWED = -106       ///< The object is lent or in a call, and a callback may not do that.
};

/// The parts that a build may lack, as bits. Without one, its functions give `SF_UNSUPPORTED`.
enum {
  SF_FEATURE_ENET = 1,        ///< `sf_enet_create`
  SF_FEATURE_ASSETS = 2,      ///< Loading and saving levels, tuning and abilities.
  SF_FEATURE_IMPORT = 4,      ///< Mesh files.
  SF_FEATURE_RECORDING = 8,   ///< `sf_recorder_create` and `sf_replay`
  SF_FEATURE_DEDICATED = 16,  ///< `sf_dedicated_main`
  SF_FEATURE_SOAK = 32        ///< `sf_soak_main`
};

/// The library's release, such as "0.1.0".
SF_API const char* sf_version(void);
/// The `SF_FEATURE_` bits of this build.
SF_API int32_t sf_features(void);
/// The message of this thread's latest error. It lasts until the next error.
SF_API const char* sf_last_error(void);
/// For a callback to return: sets this thread's message, and gives `SF_CALLBACK_FAILED`.
SF_API sf_result sf_fail(const char* message);

// ---- Plain values ----

typedef int32_t sf_bool;           ///< 0 is false, and all else true.
typedef int64_t sf_tick;           ///< A step of the match's one timeline.
typedef int64_t sf_time;           ///< Nanoseconds: a duration, or an instant on any steady clock.
typedef uint32_t sf_client_id;     ///< A client of a match. Never reused; zero is none.
typedef uint32_t sf_character_id;  ///< A character of a match. Never reused; zero is none.
typedef uint64_t sf_entity_id;     ///< An entity: the same at every end. Zero is none.
typedef uint64_t sf_peer_id;       ///< A transport's connection. Zero is within one process.

/// Limits that never change.
enum {
  SF_MAX_PAYLOAD = 32,       ///< Bytes in a request, an effect or an event.
  SF_MAX_MOVE_REQUESTS = 4,  ///< Requests on one move.
  SF_MAX_MOVE_EVENTS = 16    ///< Events of one move.
};

/// A point or a direction.
typedef struct sf_vec3 {
  float x, y, z;
} sf_vec3;

/// An upright capsule.
typedef struct sf_capsule {
  sf_vec3 feet;  ///< Its lowest point.
  float radius;
  float height;  ///< From the feet to the top; at least twice the radius.
} sf_capsule;

/// A box along the axes.
typedef struct sf_box {
  sf_vec3 center;
  sf_vec3 extent;  ///< Its full size along each axis.
} sf_box;

/// A two-sided triangle.
typedef struct sf_triangle {
  sf_vec3 a, b, c;
} sf_triangle;

/// A place and a facing: of a spawn, a teleport's end or a platform.
typedef struct sf_spot {
  sf_vec3 position;
  float yaw;
} sf_spot;

/// A request, an effect or an event, with its payload.
typedef struct sf_action {
  int32_t id;
  int32_t size;  ///< How many of the bytes are in use.
  uint8_t bytes[SF_MAX_PAYLOAD];
} sf_action;

/// A steady clock, for a program that has none of its own. Sessions never read it.
SF_API sf_time sf_now(void);

// These give the same bits on every platform. Use them in hooks: a runtime's own sine does not.
SF_API float sf_sin_degrees(float degrees);
SF_API float sf_cos_degrees(float degrees);
SF_API float sf_dot(sf_vec3 a, sf_vec3 b);
SF_API sf_vec3 sf_cross(sf_vec3 a, sf_vec3 b);
SF_API float sf_length(sf_vec3 a);
/// `a` at length 1, or zero if it is too short to have a direction.
SF_API sf_vec3 sf_normalized(sf_vec3 a);
/// `a` turned about Y.
SF_API sf_vec3 sf_turned(sf_vec3 a, float yaw);
/// The unit vector that this yaw and pitch look along.
SF_API sf_vec3 sf_look_direction(float yaw, float pitch);
/// The point of a capsule that is nearest to `point`, which is `point` itself if that is inside.
SF_API sf_vec3 sf_nearest_point(sf_capsule capsule, sf_vec3 point);

// ---- Handles ----

// clang-format off
typedef struct sf_rules { uint64_t id; } sf_rules;        ///< What both ends run.
typedef struct sf_values { uint64_t id; } sf_values;      ///< The values of fields.
typedef struct sf_step { uint64_t id; } sf_step;          ///< What is being run, lent to a hook.
typedef struct sf_builder { uint64_t id; } sf_builder;    ///< A level that is being put together.
typedef struct sf_level { uint64_t id; } sf_level;        ///< A finished level.
typedef struct sf_world { uint64_t id; } sf_world;        ///< Rules, a level, and what is in force.
typedef struct sf_server { uint64_t id; } sf_server;      ///< One match.
typedef struct sf_client { uint64_t id; } sf_client;      ///< One player's connection to a match.
typedef struct sf_enet { uint64_t id; } sf_enet;          ///< A UDP socket and its connections.
typedef struct sf_recorder { uint64_t id; } sf_recorder;  ///< A recording that is being written.
// clang-format on

// ---- Fields ----

/// Whom a field belongs to.
enum {
  SF_SCOPE_STATE = 0,   ///< One character. Predicted, compared and corrected.
  SF_SCOPE_INPUT = 1,   ///< One move. Sent from client to server.
  SF_SCOPE_TUNING = 2,  ///< The match's settings. Each move gets a copy that hooks may change.
  SF_SCOPE_WORLD = 3,   ///< The match's doors and switches.
  SF_SCOPE_SERVER = 4,  ///< One character, written by the server alone. Hooks cannot read it.
  SF_SCOPE_ENTITY = 5   ///< One entity. Each kind has fields of its own.
};

/// How a field is stored.
enum {
  SF_TYPE_BOOL = 0,
  SF_TYPE_INT32 = 1,
  SF_TYPE_INT64 = 2,
  SF_TYPE_FLOAT = 3,
  SF_TYPE_VEC3 = 4
};

/// Names a field, with its scope and type; zero is none. It suits all rules that were declared
/// alike. Apart from the constants below it may differ between releases, so store the name instead.
typedef int32_t sf_field;
/// The built-in state and input. Find the built-in tuning by name, such as "walk_speed".
enum {
  SF_FIELD_POSITION = 1,       ///< State, vec3: where the feet are.
  SF_FIELD_VELOCITY = 2,       ///< State, vec3: in m/s, relative to the base.
  SF_FIELD_MODE = 3,           ///< State, int32. Hooks change it with `sf_step_set_mode`.
  SF_FIELD_STANCE = 4,         ///< State, int32: one of `SF_STANCE_`.
  SF_FIELD_CROUCH_WISH = 5,    ///< State, bool: whether the character wants to be low.
  SF_FIELD_LAST_BUTTONS = 6,   ///< State, int32: the flags that the last move held.
  SF_FIELD_BASE = 7,           ///< State, int32: the body that it stands on.
  SF_FIELD_SPAWN_POINT = 8,    ///< State, vec3: where it returns after falling out of the world.
  SF_FIELD_SPAWN_YAW = 9,      ///< State, float: the facing that it gets there.
  SF_FIELD_TELEPORTS = 10,     ///< State, int32: counts teleports.
  SF_FIELD_FACING_YAW = 11,    ///< State, float: of the last move, spawn or teleport.
  SF_FIELD_FACING_PITCH = 12,  ///< State, float: of the last move.
  SF_FIELD_FORWARD = 13,       ///< Input, float: the stick along the view, -1 to 1.
  SF_FIELD_RIGHT = 14,         ///< Input, float: the stick across the view, -1 to 1.
  SF_FIELD_YAW = 15,           ///< Input, float: any finite angle.
  SF_FIELD_PITCH = 16,         ///< Input, float: -90 to 90.
  SF_FIELD_BUTTONS = 17        ///< Input, int32: the flags that are down, joined with `|`.
};

/// How tall the capsule is.
enum { SF_STANCE_STAND = 0, SF_STANCE_CROUCH = 1, SF_STANCE_PRONE = 2 };

/// Makes values that hold every field but those of entities, at its initial value. A function that
/// takes values uses only the scopes that it names. Values that are lent, as to a hook or with an
/// event, hold only some scopes, are read-only unless it says otherwise, and cannot be destroyed.
SF_API sf_result sf_values_create(sf_rules rules, sf_values* values);
SF_API sf_result sf_values_destroy(sf_values values);
/// Copies one scope.
SF_API sf_result sf_values_copy(sf_values to, sf_values from, int32_t scope);
/// Sets `equal` to whether every field of one scope has the same bits in both.
SF_API sf_result sf_values_equal(sf_values a, sf_values b, int32_t scope, sf_bool* equal);
/// Moves the state to a spot, at rest, and marks that as a teleport. For `sf_server_edit`.
SF_API sf_result sf_values_teleport(sf_values values, const sf_spot* to);
/// The state's capsule, under the tuning of the same values.
SF_API sf_result sf_values_capsule(sf_values values, sf_capsule* capsule);
/// The surface that the state's last move left it on. Zero in the air, or on plain ground.
SF_API sf_result sf_values_surface(sf_values values, int32_t* surface);
/// The volumes that the state's last move left it in: at most 8.
SF_API sf_result sf_values_volumes(sf_values values, int32_t* volumes, int32_t capacity,
                                   int32_t* count);
/// Names the fields in which two states differ, with both values, as for a correction's `before`
/// and `values`. The text is empty if they are the same. `count` includes its zero.
SF_API sf_result sf_values_differences(sf_values a, sf_values b, char* text, int32_t capacity,
                                       int32_t* count);

SF_API sf_result sf_get_bool(sf_values values, sf_field field, sf_bool* value);
SF_API sf_result sf_get_int32(sf_values values, sf_field field, int32_t* value);
SF_API sf_result sf_get_int64(sf_values values, sf_field field, int64_t* value);
SF_API sf_result sf_get_float(sf_values values, sf_field field, float* value);
SF_API sf_result sf_get_vec3(sf_values values, sf_field field, sf_vec3* value);
// Values of your own remember which tuning fields were set by these or by `sf_tuning_load`. Those
// fields are the character's class, where a function takes `overrides`.
SF_API sf_result sf_set_bool(sf_values values, sf_field field, sf_bool value);
SF_API sf_result sf_set_int32(sf_values values, sf_field field, int32_t value);
SF_API sf_result sf_set_int64(sf_values values, sf_field field, int64_t value);
SF_API sf_result sf_set_float(sf_values values, sf_field field, float value);
SF_API sf_result sf_set_vec3(sf_values values, sf_field field, sf_vec3 value);

// ---- Rules ----

/// The built-in buttons. Each flag is one bit.
enum { SF_FLAG_JUMP = 0x01, SF_FLAG_CROUCH = 0x02, SF_FLAG_SPRINT = 0x10 };
/// The built-in modes.
enum {
  SF_MODE_WALKING = 0,
  SF_MODE_FALLING = 1,
  SF_MODE_SLIDE = 2,
  SF_MODE_PRONE = 3,
  SF_MODE_SWIMMING = 4,
  SF_MODE_LADDER = 64
};
/// The built-in request, which has no payload.
enum { SF_REQUEST_PRONE = 0 };
/// The built-in effects.
enum {
  SF_EFFECT_LAUNCH = 0,  ///< Starts a fall. The payload is an `sf_vec3`: the new velocity.
  SF_EFFECT_RETUNE = 1   ///< Marks the move from which a character has a new class.
};
/// The built-in events.
enum {
  SF_EVENT_JUMPED = 0,            ///< No payload.
  SF_EVENT_LANDED = 1,            ///< A float: the speed of the fall.
  SF_EVENT_MODE_CHANGED = 2,      ///< Two int32: the old mode and the new.
  SF_EVENT_TELEPORTED = 3,        ///< A float: the yaw to give the camera.
  SF_EVENT_OUT_OF_WORLD = 4,      ///< No payload.
  SF_EVENT_ENTERED_VOLUME = 256,  ///< An int32: the volume.
  SF_EVENT_LEFT_VOLUME = 257      ///< An int32: the volume.
};
/// The sorts of thing that rules declare, besides fields.
enum {
  SF_SORT_FLAG = 0,
  SF_SORT_MODE = 1,
  SF_SORT_REQUEST = 2,
  SF_SORT_EVENT = 3,
  SF_SORT_EFFECT = 4,
  SF_SORT_KIND = 5  ///< Of entity.
};
/// When a hook runs, once a move. They are listed in the order of running.
enum {
  SF_PHASE_BEFORE_BUTTONS = 2,   ///< Before the built-in buttons act: the place to ignore one.
  SF_PHASE_BEFORE_REQUESTS = 3,  ///< After them, and after the base has carried the character.
  SF_PHASE_AFTER_REQUESTS = 4,   ///< Before the stance follows the mode.
  SF_PHASE_BEFORE_MODE = 0,      ///< Before any motion.
  SF_PHASE_AFTER_MODE = 1        ///< After all motion.
};

/// Code that runs inside a step, on both ends and again in replays. `values` has the state and this
/// move's tuning, which it may change, and the input and the world fields. It must read nothing
/// else that changes, and use only + - * /, square roots and the math above, with no fused
/// multiply-add. If it fails in a request or an effect, that is refused; elsewhere, what it has
/// done stands.
typedef sf_result (*sf_hook_fn)(sf_step step, sf_values values, void* user);

/// A field to add. Setting a member that does not suit its type or its scope is an error.
/// The `sf_set_` functions do not check the range. Input is clamped to it. Any other field outside
/// it is refused when a session is given it, as by `sf_server_set`. A hook is never held to it.
typedef struct sf_field_def {
  int32_t size;
  int32_t scope;     ///< By default, state.
  const char* name;  ///< Letters, digits and underscores; unique in its scope.
  double min;        ///< The least value.
  double max;        ///< The greatest. By default the range has no ends.
  double initial;    ///< For a bool, an int32 or a float.
  int64_t initial_int64;
  sf_vec3 initial_vec3;
  int32_t type;                 ///< By default, float.
  sf_bool shown;                ///< State, server and entity fields: other players get the value.
  sf_bool blended;              ///< A shown float or vec3: they see it blended between snapshots.
  sf_bool release_when_filled;  ///< Input: it returns to its initial value for a silent player.
  int32_t kind;                 ///< Required in `SF_SCOPE_ENTITY`: whose field it is.
} sf_field_def;
SF_API sf_result sf_field_defaults(sf_field_def* def, int32_t size);

/// A movement mode. Any hook may be null.
typedef struct sf_mode_def {
  int32_t size;
  sf_bool grounded;  ///< The character is on a floor, and so rides its base.
  const char* name;
  sf_hook_fn enter;  ///< Runs after the old mode's `exit`.
  sf_hook_fn run;    ///< Runs once a substep while the mode lasts.
  sf_hook_fn exit;   ///< Runs on leaving. It cannot choose a mode.
  void* user;
} sf_mode_def;
SF_API sf_result sf_mode_defaults(sf_mode_def* def, int32_t size);

/// A kind of entity, such as a rocket.
typedef struct sf_kind_def {
  int32_t size;
  const char* name;
  /// Runs once a tick; without it the entity stays as it is. Its `values` has the entity's fields
  /// and any owner's state, which it may change, and the tuning and the world fields. So
  /// `SF_FIELD_POSITION` is the owner's, and fails without one: see `sf_step_info.has_owner`.
  sf_hook_fn run;
  void* user;
} sf_kind_def;
SF_API sf_result sf_kind_defaults(sf_kind_def* def, int32_t size);

/// A declared field.
typedef struct sf_field_info {
  const char* name;  ///< It lasts until the rules are changed or destroyed.
  double min;
  double max;
  sf_field field;
  int32_t scope;
  int32_t type;
  sf_bool shown;
} sf_field_info;

/// Makes the built-in rules. Both ends must add the same things in the same order, and an addition
/// that fails changes nothing. Once anything has been made from the rules, they cannot change.
SF_API sf_result sf_rules_create(sf_rules* rules);
SF_API sf_result sf_rules_destroy(sf_rules rules);
SF_API sf_result sf_rules_add_field(sf_rules rules, const sf_field_def* def, sf_field* field);
SF_API sf_result sf_rules_add_flag(sf_rules rules, const char* name, int32_t* flag);
SF_API sf_result sf_rules_add_event(sf_rules rules, const char* name, int32_t* event);
SF_API sf_result sf_rules_add_mode(sf_rules rules, const sf_mode_def* def, int32_t* mode);
SF_API sf_result sf_rules_add_kind(sf_rules rules, const sf_kind_def* def, int32_t* kind);
/// Declares a one-shot request. The hook grants it by acting, or calls `sf_step_refuse`.
SF_API sf_result sf_rules_add_request(sf_rules rules, const char* name, int32_t payload_size,
                                      sf_hook_fn hook, void* user, int32_t* request);
/// Declares something that the server does to a character. The hook runs at the start of a move,
/// and may be null.
SF_API sf_result sf_rules_add_effect(sf_rules rules, const char* name, int32_t payload_size,
                                     sf_hook_fn hook, void* user, int32_t* effect);
/// Adds a hook that runs on every move.
SF_API sf_result sf_rules_add_hook(sf_rules rules, int32_t phase, sf_hook_fn hook, void* user);
/// Holding the button for `seconds`, a float of the tuning, makes a request that has no payload.
SF_API sf_result sf_rules_request_on_hold(sf_rules rules, int32_t flag, sf_field seconds,
                                          int32_t request);
/// Other players who see a character get this event of its too.
SF_API sf_result sf_rules_show(sf_rules rules, int32_t event);
/// Gives a built-in mode those hooks of `def` that are not null. See `sf_step_run_builtin`.
SF_API sf_result sf_rules_replace_mode(sf_rules rules, int32_t mode, const sf_mode_def* def);
/// Gives a built-in request another hook.
SF_API sf_result sf_rules_replace_request(sf_rules rules, int32_t request, sf_hook_fn hook,
                                          void* user);
/// Turns a built-in mode or request off.
SF_API sf_result sf_rules_disable(sf_rules rules, int32_t sort, int32_t id);
/// Finds a field by its name, or fails with `SF_NOT_FOUND`.
SF_API sf_result sf_rules_find_field(sf_rules rules, int32_t scope, const char* name,
                                     sf_field_info* info, int32_t size);
/// Gives a scope's fields in turn, from index 0. `SF_NONE` past the last.
SF_API sf_result sf_rules_field_at(sf_rules rules, int32_t scope, int32_t index,
                                   sf_field_info* info, int32_t size);
/// The same two, for the fields of a kind of entity.
SF_API sf_result sf_rules_find_entity_field(sf_rules rules, int32_t kind, const char* name,
                                            sf_field_info* info, int32_t size);
SF_API sf_result sf_rules_entity_field_at(sf_rules rules, int32_t kind, int32_t index,
                                          sf_field_info* info, int32_t size);
/// Finds one of `SF_SORT_` by its exact name, or fails with `SF_NOT_FOUND`.
SF_API sf_result sf_rules_find(sf_rules rules, int32_t sort, const char* name, int32_t* id);
/// The reverse. The name lasts until the rules are changed or destroyed.
SF_API sf_result sf_rules_name(sf_rules rules, int32_t sort, int32_t id, const char** name);

// ---- Levels and assets ----

/// Multiplies a tuning field, a game's own too.
typedef struct sf_scale {
  const char* field;
  float by;
} sf_scale;

/// A designer's note, for the game to read.
typedef struct sf_property {
  const char* key;
  const char* value;
} sf_property;

/// A kind of ground: ice, mud or a belt.
typedef struct sf_surface_def {
  int32_t size;
  int32_t scale_count;
  const sf_scale* scales;  ///< For a character that stands on it.
  const char* name;
  sf_vec3 carry;  ///< It carries a character at this velocity. Y must be 0.
} sf_surface_def;
SF_API sf_result sf_surface_defaults(sf_surface_def* def, int32_t size);

/// A region that is not solid: a box at any rotation, or the convex hull of some points.
typedef struct sf_volume_def {
  int32_t size;
  int32_t point_count;
  const sf_vec3* points;  ///< In place of the box's extent, relative to its center.
  const char* name;
  const sf_property* properties;
  const sf_scale* scales;   ///< For a character inside it.
  const char* teleport_to;  ///< Optional: entering teleports to the marker of this name.
  int32_t property_count;
  int32_t scale_count;
  sf_box box;
  float yaw, pitch, roll;  ///< It is turned by roll, then pitch, then yaw.
  sf_vec3 launch;
  sf_bool launches;  ///< Entering sets the velocity to `launch`.
  sf_bool kill;      ///< Entering is as falling out of the world.
  sf_bool ladder;    ///< Pushing at it climbs.
} sf_volume_def;
SF_API sf_result sf_volume_defaults(sf_volume_def* def, int32_t size);

/// A box or a mesh that moves with the tick and the world fields. The first one added is body 1.
typedef struct sf_platform_def {
  int32_t size;
  int32_t path_count;
  const sf_vec3* path;           ///< Its center goes along these points and back.
  const sf_triangle* triangles;  ///< In place of `extent`.
  const char* surface;           ///< Optional: the name of its surface.
  const char* start_field;       ///< Optional, an int64 world field: it goes one way, on that tick.
  const char* reverse_field;     ///< Optional, a bool world field: the path is taken from its end.
  const char* open_field;        ///< Optional, a bool world field: the platform is not there.
  int32_t triangle_count;
  sf_vec3 extent;  ///< The box's full size.
  float period;    ///< Seconds there and back. With 0 it stays at the first point.
  float spin;      ///< Degrees a second about Y.
} sf_platform_def;
SF_API sf_result sf_platform_defaults(sf_platform_def* def, int32_t size);

/// Whose names for a glTF scene's nodes are obeyed.
enum { SF_NAMING_NONE = 0, SF_NAMING_GODOT = 1, SF_NAMING_UNREAL = 2 };

/// An OBJ, glTF or GLB file, and how it is placed.
typedef struct sf_mesh_def {
  int32_t size;
  sf_bool z_up;  ///< The file's (x, y, z) becomes (x, z, -y).
  const char* path;
  double scale;     ///< Metres in one of the file's units; by default 1.
  sf_vec3 stretch;  ///< A further factor along each axis; by default 1, and -1 mirrors.
  sf_vec3 offset;   ///< Where the file's origin goes.
  int32_t naming;
} sf_mesh_def;
SF_API sf_result sf_mesh_defaults(sf_mesh_def* def, int32_t size);

/// Starts an empty level. Its numbers and names are checked by `sf_level_create`.
SF_API sf_result sf_builder_create(const char* name, sf_builder* builder);
/// Starts from the built-in course.
SF_API sf_result sf_builder_create_course(sf_builder* builder);
/// Starts from a level asset. One that names mesh files needs `SF_FEATURE_IMPORT`.
SF_API sf_result sf_builder_load(const char* path, sf_builder* builder);
SF_API sf_result sf_builder_destroy(sf_builder builder);
/// Writes a level asset that holds its triangles. On failure the old file is left alone.
SF_API sf_result sf_builder_save(sf_builder builder, const char* path);
/// Adds a solid box. `surface` is the name of one, or null.
SF_API sf_result sf_builder_add_box(sf_builder builder, const sf_box* box, const char* surface);
SF_API sf_result sf_builder_add_triangles(sf_builder builder, const sf_triangle* triangles,
                                          int32_t count, const char* surface);
/// Adds a file's solid triangles, water, spawns, volumes and markers. A material takes the surface
/// of the same name, if that has been added.
SF_API sf_result sf_builder_add_mesh(sf_builder builder, const sf_mesh_def* def);
SF_API sf_result sf_builder_add_water(sf_builder builder, const sf_box* box);
/// Adds a spawn point. A level that has none gets some on open floor.
SF_API sf_result sf_builder_add_spawn(sf_builder builder, const sf_spot* spot);
SF_API sf_result sf_builder_add_marker(sf_builder builder, const char* name, const sf_spot* spot,
                                       const sf_property* properties, int32_t count);
SF_API sf_result sf_builder_add_surface(sf_builder builder, const sf_surface_def* def);
SF_API sf_result sf_builder_add_volume(sf_builder builder, const sf_volume_def* def);
SF_API sf_result sf_builder_add_platform(sf_builder builder, const sf_platform_def* def);
/// Below this a character is out of the world. By default it is 50 m under the lowest point.
SF_API sf_result sf_builder_set_kill_height(sf_builder builder, float height);

/// A level's name and counts.
typedef struct sf_level_info {
  uint64_t hash;     ///< Of all that affects movement. Both ends compare it.
  const char* name;  ///< It lasts as long as the level's handle.
  float kill_height;
  int32_t spawn_count;
  int32_t marker_count;
  int32_t surface_count;
  int32_t volume_count;
  int32_t platform_count;
} sf_level_info;

/// The sorts of place in a level. Each sort's ids count from 1, in the order of adding.
enum { SF_PLACE_SPAWN = 0, SF_PLACE_MARKER = 1, SF_PLACE_SURFACE = 2, SF_PLACE_VOLUME = 3 };

/// A spawn, a marker, a surface or a volume.
typedef struct sf_place {
  const char* name;  ///< Empty for a spawn. It lasts as long as the level's or the step's handle.
  sf_spot spot;      ///< Of a spawn or a marker.
} sf_place;

/// Builds a level. `rules` supplies the fields that its platforms and scales name.
SF_API sf_result sf_level_create(sf_builder builder, sf_rules rules, sf_level* level);
SF_API sf_result sf_level_destroy(sf_level level);
SF_API sf_result sf_level_get_info(sf_level level, sf_level_info* info, int32_t size);
/// `SF_NONE` if there is no such place.
SF_API sf_result sf_level_place(sf_level level, int32_t sort, int32_t id, sf_place* place,
                                int32_t size);
/// A property of a marker or a volume, which lasts as its name does. `SF_NONE` if there is none.
SF_API sf_result sf_level_property(sf_level level, int32_t sort, int32_t id, const char* key,
                                   const char** value);
/// For drawing: the fixed geometry if `body` is 0, or else that platform's, about its own origin.
SF_API sf_result sf_level_triangles(sf_level level, int32_t body, sf_triangle* triangles,
                                    int32_t capacity, int32_t* count);

/// Replaces the tuning of your own values with the initial tuning and an asset's fields over it.
SF_API sf_result sf_tuning_load(const char* path, sf_values values);
/// Writes every tuning field as an asset. On failure the old file is left alone.
SF_API sf_result sf_tuning_save(const char* path, sf_values values);

/// What an ability asset holds.
typedef struct sf_ability {
  float damage;
  int32_t hit_stop_frames;  ///< Sixtieths of a second.
} sf_ability;
SF_API sf_result sf_ability_load(const char* path, sf_ability* ability, int32_t size);

// ---- Inside a hook ----
// A function for a character's hook gives `SF_WRONG_STATE` in an entity's, and the reverse. Those
// in this section are for a character's, apart from `sf_step_get_info` and `sf_step_emit`.
// In any hook, an id that the rules do not declare gives `SF_INVALID_ARGUMENT`, and so does a
// payload of the wrong size for its effect.

/// What a hook reads besides fields. Ask again after anything that changes it. An entity's hook
/// gets only `tick`, `tick_rate`, `dt` and `has_owner`.
typedef struct sf_step_info {
  sf_tick tick;
  const void* payload;  ///< Of a request or an effect. A request's comes from the client: check it.
  int32_t payload_size;
  int32_t tick_rate;
  float dt;  ///< Seconds: the substep in a mode's `run` hook, and the whole tick in any other.
  int32_t mode;
  int32_t previous_mode;  ///< In an `enter` hook, the mode that has just ended.
  sf_bool grounded;
  sf_vec3 stick;  ///< Turned by yaw: horizontal, and at most 1 long.
  sf_capsule capsule;
  int32_t surface;    ///< What the character stands on. Zero in the air, or on plain ground.
  sf_bool has_owner;  ///< False for the server's entities, as those become whose owner is gone.
} sf_step_info;

/// The first thing that a sweep or a ray meets.
typedef struct sf_hit {
  float fraction;       ///< The share of `delta` that is free, 0 to 1.
  sf_vec3 point;        ///< The contact, relative to the starting feet or the ray's origin.
  sf_vec3 normal;       ///< A unit vector from the contact towards the capsule's axis.
  sf_vec3 face_normal;  ///< Of the faces that meet there, the one that points most upward.
  int32_t body;
  int32_t surface;
} sf_hit;

SF_API sf_result sf_step_get_info(sf_step step, sf_step_info* info, int32_t size);
/// Whether a button is down, and whether it went down on this move. Either pointer may be null.
SF_API sf_result sf_step_button(sf_step step, int32_t flag, sf_bool* held, sf_bool* pressed);
/// For the rest of this move the button is neither held nor pressed.
SF_API sf_result sf_step_ignore(sf_step step, int32_t flag);
/// Replaces the stick for the rest of this mode's substep, or of the move in any other hook.
SF_API sf_result sf_step_set_stick(sf_step step, sf_vec3 stick);
/// Runs the old mode's `exit`, then the new one's `enter`.
SF_API sf_result sf_step_set_mode(sf_step step, int32_t mode);
/// In a hook that replaces a built-in one: runs that one.
SF_API sf_result sf_step_run_builtin(sf_step step);
/// In a request's or an effect's hook: undoes whatever the hook did.
SF_API sf_result sf_step_refuse(sf_step step);
/// In a `run` hook: one substep along the floor. It may hand over to falling or swimming.
SF_API sf_result sf_step_move_on_ground(sf_step step, float speed, float friction, float braking);
/// In a `run` hook: one substep under gravity. It may hand over to walking or swimming.
SF_API sf_result sf_step_move_in_air(sf_step step);
/// Moves by `delta`, sliding along what is in the way, and leaves velocity alone. This and the two
/// queries below give `SF_OK` if they hit something, and `SF_NONE` if not. `hit` may be null.
SF_API sf_result sf_step_move_by(sf_step step, sf_vec3 delta, sf_hit* hit, int32_t size);
/// Sweeps any capsule through the level, and through the body `ignore` unless that is 0.
SF_API sf_result sf_step_sweep(sf_step step, const sf_capsule* capsule, sf_vec3 delta,
                               int32_t ignore, sf_hit* hit, int32_t size);
/// Casts a ray through the level, from `origin` to `origin + delta`.
SF_API sf_result sf_step_raycast(sf_step step, sf_vec3 origin, sf_vec3 delta, sf_hit* hit,
                                 int32_t size);
/// Whether the capsule overlaps nothing.
SF_API sf_result sf_step_fits(sf_step step, const sf_capsule* capsule, sf_bool* fits);
/// The normal of the floor under the character, or zero if there is none.
SF_API sf_result sf_step_floor_normal(sf_step step, sf_vec3* normal);
/// Jumps from any mode, at this upward speed.
SF_API sf_result sf_step_jump(sf_step step, float speed);
/// Puts the character at a spot, at rest.
SF_API sf_result sf_step_teleport(sf_step step, const sf_spot* to);
SF_API sf_result sf_step_emit(sf_step step, int32_t event, const void* payload, int32_t size);
/// The events that this move has emitted so far.
SF_API sf_result sf_step_events(sf_step step, sf_action* events, int32_t capacity, int32_t* count);
/// The volumes that the character is in: at most 8.
SF_API sf_result sf_step_volumes(sf_step step, int32_t* volumes, int32_t capacity, int32_t* count);
/// As `sf_level_place`, in the step's level. A hook sees no spawns.
SF_API sf_result sf_step_place(sf_step step, int32_t sort, int32_t id, sf_place* place,
                               int32_t size);
/// As `sf_level_property`.
SF_API sf_result sf_step_property(sf_step step, int32_t sort, int32_t id, const char* key,
                                  const char** value);

// ---- What both ends have in common ----

/// How a transport must carry a packet.
enum {
  SF_PACKET_UNRELIABLE = 0,  ///< May be lost, doubled or reordered. At most 1,200 bytes.
  SF_PACKET_RELIABLE = 1,    ///< Arrives once, in order with others of its kind.
  SF_PACKET_MESSAGE = 2,     ///< The same, on a channel of its own.
  SF_PACKET_CLOSE = 3  ///< No bytes. Sent: deliver the rest and hang up. Received: it is gone.
};

/// Bytes from or for one peer. A polled packet's last until the next call on what gave it.
typedef struct sf_packet {
  sf_peer_id peer;
  const void* bytes;
  int32_t size;
  int32_t kind;
} sf_packet;

/// What became of a request or an effect.
enum {
  SF_OUTCOME_APPLIED = 0,  ///< It ran on its own tick.
  SF_OUTCOME_LATE = 1,     ///< It ran on a later tick, or without its owner's claim.
  SF_OUTCOME_EXPIRED = 2,  ///< Refused for being over a second old.
  SF_OUTCOME_REFUSED = 3,  ///< Refused by the rules.
  SF_OUTCOME_DROPPED = 4,  ///< It never ran.
  SF_OUTCOME_UNKNOWN = 5   ///< The connection was lost before the answer came.
};

/// Why a client was corrected, as bits. With none, the ends ran different code or a hook kept state
/// outside its fields.
enum {
  SF_CAUSE_EDIT = 1,
  SF_CAUSE_FILLED = 2,
  SF_CAUSE_LATE_REQUEST = 4,
  SF_CAUSE_LATE_CHANGE = 8,
  SF_CAUSE_EFFECT = 16
};

/// Names what a player saw when making a move, for rewinding at either end.
typedef struct sf_view {
  uint64_t opaque[8];
} sf_view;

/// A time between ticks.
typedef struct sf_instant {
  sf_tick tick;    ///< The tick before it.
  float fraction;  ///< How far it is towards the next, 0 to 1.
} sf_instant;

/// How a connection is doing, over the last few seconds.
typedef struct sf_link {
  sf_time round_trip;
  sf_time jitter;
  sf_time lead;         ///< How long before their tick moves reach the server; negative if late.
  float loss;           ///< The share of packets from the other end that were lost, 0 to 1.
  sf_bool interrupted;  ///< Nothing has arrived for a second.
} sf_link;

/// A character as a player sees it.
typedef struct sf_pose {
  /// Its shown state and server fields, lent until the same function is next called on the session.
  sf_values values;
  sf_character_id character;
  sf_capsule capsule;
  sf_vec3 velocity;
  float yaw;
  float pitch;
  int32_t mode;
  int32_t stance;
  int32_t base;  ///< The body that it is drawn relative to.
} sf_pose;

/// What changed a character's state.
enum {
  SF_CHANGE_SPAWNED = 0,
  SF_CHANGE_MOVED = 1,      ///< A move ran for the first time.
  SF_CHANGE_EDITED = 2,     ///< Server: the game replaced the state.
  SF_CHANGE_CORRECTED = 3,  ///< Client: the server's state replaced the predicted one.
  SF_CHANGE_REPLAYED = 4,   ///< Client: a move ran again, after a correction.
  SF_CHANGE_REMOVED = 5
};

/// One change to a character's state.
typedef struct sf_change {
  sf_tick tick;      ///< The move's tick, or the tick that the change follows.
  sf_values values;  ///< The state afterwards, the tuning and the world fields; and a move's input.
  sf_values before;  ///< For a correction, the state that had been predicted; otherwise none.
  int32_t kind;
  sf_character_id character;
  sf_client_id owner;
  int32_t causes;   ///< For a correction.
  float distance;   ///< For a correction: how far it moves the present position.
  sf_bool filled;   ///< The server made the move up, because the real one never came.
  uint32_t source;  ///< In a replay, the `recorder_source` of the session that recorded it.
} sf_change;

/// Sees every change, in order. Calls on the session that is making it give `SF_NOT_ALLOWED`.
typedef sf_result (*sf_observer_fn)(const sf_change* change, void* user);

/// One move that a pilot is making.
typedef struct sf_command {
  sf_tick tick;
  uint64_t seed;     ///< The pilot's. In a soak each bot has its own.
  sf_client client;  ///< Its client, if any. The pilot may read from it, and send messages.
  sf_values values;  ///< The input, to change; the state before the move, tuning and world fields.
  sf_action requests[SF_MAX_MOVE_REQUESTS];  ///< To change: the first `request_count` are made.
  int32_t request_count;
  sf_bool last;  ///< Set it to end with this move.
} sf_command;

/// Called once for each new move, and never for a replay.
typedef sf_result (*sf_steer_fn)(sf_command* command, void* user);

/// Input that is asked for move by move. A script or the roaming bot goes first, then `steer`.
typedef struct sf_pilot_def {
  int32_t size;
  sf_bool roam;        ///< A bot that roams any level through every built-in mode.
  uint64_t seed;       ///< The same seed gives the same roaming.
  const char* script;  ///< In place of `roam`: timed lines such as "0.5 press sprint".
  sf_steer_fn steer;   ///< Optional. If it fails, the move is the last.
  void* user;
} sf_pilot_def;
SF_API sf_result sf_pilot_defaults(sf_pilot_def* def, int32_t size);

// ---- Entities and other characters, inside a hook ----

/// A small thing that a hook runs each tick.
typedef struct sf_entity {
  sf_entity_id id;
  sf_values values;  ///< Its fields, lent until the function that gave them is next called.
  int32_t kind;
  sf_character_id maker;  ///< The character that spawned it, who may be gone; or zero.
  sf_vec3 position;
  sf_vec3 velocity;
  int32_t age;  ///< How many ticks it has run.
} sf_entity;

/// What can stop a trace or a moving entity.
enum { SF_AGAINST_EVERYTHING = 0, SF_AGAINST_LEVEL = 1 };

/// The first thing that one meets.
typedef struct sf_impact {
  float fraction;             ///< The share of the way that was free, 0 to 1.
  sf_vec3 point;              ///< The contact, in the world.
  sf_vec3 normal;             ///< A unit vector out of what was hit.
  sf_character_id character;  ///< Zero if it hit the level.
  int32_t body;
  int32_t surface;
} sf_impact;

/// For `sf_step_other`: the character that the latest trace or move of an entity hit.
enum { SF_OTHER_HIT = -1 };

/// Spawns an entity that belongs to this character, or to this entity's owner. If `fields` is not
/// null it gets the new entity's, to fill in before the next spawn. `SF_NONE` for a number that is
/// out of range, or past 32 for one character.
SF_API sf_result sf_step_spawn(sf_step step, int32_t kind, sf_vec3 position, sf_vec3 velocity,
                               sf_values* fields);
/// Counts the other characters whose capsules come within `radius` of a point, as the move's view
/// shows them. Read them with `sf_step_other`.
SF_API sf_result sf_step_others_within(sf_step step, sf_vec3 point, float radius, int32_t* count);
/// One of those, from index 0 for the nearest; or `SF_OTHER_HIT`. `SF_NONE` if there is no such
/// one. Its values have its shown state, until the next call of this or of a query.
SF_API sf_result sf_step_other(sf_step step, int32_t index, sf_pose* pose, int32_t size);
/// The first thing that a ball meets, or a ray if `radius` is 0; or `SF_NONE`. `impact` may be
/// null.
SF_API sf_result sf_step_trace(sf_step step, sf_vec3 origin, sf_vec3 delta, float radius,
                               int32_t against, sf_impact* impact, int32_t size);
/// Asks the server to give another character an effect: see `SF_SERVER_HIT`.
SF_API sf_result sf_step_apply(sf_step step, sf_character_id victim, int32_t effect,
                               const void* payload, int32_t size);
/// In a character's hook: one of its entities, from index 0 for the oldest. `SF_NONE` past the
/// last.
SF_API sf_result sf_step_entity_at(sf_step step, int32_t index, sf_entity* entity, int32_t size);

// These are for an entity's hook.
/// The entity as it now is. Its values are the hook's.
SF_API sf_result sf_step_entity(sf_step step, sf_entity* entity, int32_t size);
/// Puts it somewhere, through anything.
SF_API sf_result sf_step_set_position(sf_step step, sf_vec3 position);
/// Changes its velocity. Nothing else does: add gravity here.
SF_API sf_result sf_step_set_velocity(sf_step step, sf_vec3 velocity);
/// Moves it as a ball, at its velocity for one tick, and stops it short of the first thing in the
/// way. `SF_NONE` if there was nothing. It passes through its maker. `impact` may be null.
SF_API sf_result sf_step_move_entity(sf_step step, float radius, int32_t against, sf_impact* impact,
                                     int32_t size);
/// Runs an effect on its owner at once, as part of the prediction. `SF_NONE` if it has no owner, or
/// the effect was refused.
SF_API sf_result sf_step_apply_to_owner(sf_step step, int32_t effect, const void* payload,
                                        int32_t size);
/// Removes it when the hook ends.
SF_API sf_result sf_step_remove(sf_step step);

// ---- Worlds ----

/// A shot.
typedef struct sf_ray {
  sf_vec3 origin;
  sf_vec3 direction;  ///< A unit vector.
  float range;
  sf_character_id ignore;  ///< The shooter.
} sf_ray;

/// What a shot hit.
typedef struct sf_ray_hit {
  sf_character_id character;  ///< Zero if it hit the level.
  float distance;
  sf_vec3 point;
  int32_t body;
  int32_t surface;
} sf_ray_hit;

/// An upright, solid box that is added in play.
typedef struct sf_body_def {
  int32_t size;
  sf_box box;
  float yaw;
  int32_t surface;  ///< One of the level's, or zero.
  uint32_t tag;     ///< For the game, such as which model to draw.
} sf_body_def;
SF_API sf_result sf_body_defaults(sf_body_def* def, int32_t size);

/// Such a box, once added.
typedef struct sf_body {
  int32_t id;
  sf_box box;
  float yaw;
  int32_t surface;
  uint32_t tag;
} sf_body;

/// One tick of one character, with no network.
typedef struct sf_move_def {
  int32_t size;
  int32_t request_count;  ///< At most `SF_MAX_MOVE_REQUESTS`.
  sf_tick tick;
  const sf_action* requests;
  const sf_action* effects;
  int32_t effect_count;  ///< At most 16.
} sf_move_def;
SF_API sf_result sf_move_defaults(sf_move_def* def, int32_t size);

/// What a move gives besides the new state.
typedef struct sf_move_result {
  sf_action events[SF_MAX_MOVE_EVENTS];
  int32_t event_count;
  sf_bool granted[SF_MAX_MOVE_REQUESTS];  ///< For each of the move's requests.
  sf_bool refused;                        ///< A hook left a number that is not finite, or the like.
  sf_capsule capsule;
} sf_move_result;

/// Makes a world with no network. It copies the tuning and the world fields of `values`; with none,
/// they are the initial ones. A session has a world of its own: see `sf_server_get_info`.
SF_API sf_result sf_world_create(sf_rules rules, sf_level level, sf_values values,
                                 int32_t tick_rate, sf_world* world);
SF_API sf_result sf_world_destroy(sf_world world);
/// Writes the tuning and the world fields that are in force.
SF_API sf_result sf_world_read(sf_world world, sf_values values);
/// Writes a new character's state. Within a step of a floor it is at rest on it.
SF_API sf_result sf_world_spawn_state(sf_world world, const sf_spot* spot, sf_tick tick,
                                      sf_values values);
/// Runs one move on the state of `values`, with its input rounded as the wire would round it.
/// `result` may be null. No hook can spawn an entity here, or see another character.
SF_API sf_result sf_world_step(sf_world world, sf_values values, const sf_move_def* move,
                               sf_move_result* result, int32_t size);
/// Runs a pilot on the state of `values`, from tick 1 until its last move or `max_ticks`.
/// `observer` may be null.
SF_API sf_result sf_world_simulate(sf_world world, sf_values values, const sf_pilot_def* pilot,
                                   sf_tick max_ticks, sf_observer_fn observer, void* user);
/// The first thing that a ray meets, among the poses' capsules and the level at `tick`; or
/// `SF_NONE`. `hit` may be null.
SF_API sf_result sf_world_raycast(sf_world world, sf_tick tick, const sf_ray* ray,
                                  const sf_pose* poses, int32_t pose_size, int32_t count,
                                  sf_ray_hit* hit, int32_t size);
/// Where a platform is at a tick. `SF_NONE` if there is no such platform, or it is open.
SF_API sf_result sf_world_platform(sf_world world, sf_tick tick, int32_t body, sf_spot* spot);
/// The added bodies that stand at a tick, in no order. `size` is that of one element.
SF_API sf_result sf_world_bodies(sf_world world, sf_tick tick, sf_body* bodies, int32_t size,
                                 int32_t capacity, int32_t* count);

// ---- The server ----

/// Gives the seconds since 1970, for the expiry of tokens. If it fails, every token has expired.
typedef sf_result (*sf_clock_fn)(int64_t* seconds, void* user);

/// A match's settings, each with its default and its range.
typedef struct sf_server_def {
  int32_t size;
  int32_t tick_rate;         ///< 60 a second; 10 to 240.
  int32_t snapshot_rate;     ///< 20 a second, for each client; 1 to 240.
  int32_t max_clients;       ///< 1,024; 1 to 4,000.
  sf_values tuning;          ///< Optional: its tuning is the match's.
  sf_tick first_tick;        ///< 0, and not negative: the tick before the first.
  sf_time wait_limit;        ///< 250 ms; 0 to 1 s: how long a late move is waited for.
  sf_time rewind_limit;      ///< 500 ms; 0 to 1 s: how far behind its move a view may be.
  sf_time effect_limit;      ///< 250 ms; 0 to 2 s: how long an effect may wait past the round trip.
  sf_time grace_period;      ///< 30 s; 1 to 120 s: how long a silent client keeps its place.
  sf_time handshake_time;    ///< 15 s; 0.1 s to 1 h: from a first packet until `sf_server_admit`.
  sf_time load_time;         ///< 120 s; 0.1 to 120 s: for loading a level.
  float view_distance;       ///< 250 m; 1 m to 1,000 km: characters farther away are not sent.
  int32_t max_in_view;       ///< 128, the nearest; 1 to 1,024.
  int32_t snapshot_bytes;    ///< 900; 200 to 1,200.
  int32_t packets_per_tick;  ///< 4; 2 to 1,000. This and the next four limit one client.
  int32_t bytes_per_tick;    ///< 2,400; 200 to 1,000,000.
  int32_t requests_per_second;       ///< 60; 1 to 1,000.
  int32_t messages_per_second;       ///< 60; 1 to 100,000.
  int32_t message_bytes_per_second;  ///< 32,768; 16,384 to 100,000,000.
  sf_bool player_contact;            ///< Characters push each other apart.
  sf_bool self_check;        ///< Rerun each move later, to find state kept outside the fields.
  sf_recorder recorder;      ///< Optional: records every change.
  const char* key;           ///< Optional: only holders of a token are admitted, and all is sealed.
  const char* name;          ///< Optional, up to 255 bytes: the server that tokens may name.
  sf_clock_fn unix_time;     ///< By default, the system's clock.
  sf_observer_fn observer;   ///< Optional.
  void* user;                ///< For both callbacks.
  uint32_t recorder_source;  ///< 0. Sessions that share a recorder each need their own.
  int32_t entity_bytes;      ///< 250; 100 to 1,000: a snapshot's further budget for entities.
} sf_server_def;
SF_API sf_result sf_server_defaults(sf_server_def* def, int32_t size);

/// What happened on the server. Skip a kind that you do not know: later releases add more.
enum {
  /// Admit or kick `client`. `bytes` is its hello, and `text` its token's player.
  SF_SERVER_HELLO = 0,
  SF_SERVER_READY = 1,        ///< It has the level, so it can be given a character.
  SF_SERVER_LEFT = 2,         ///< It is gone. `text` says why; empty if it chose to.
  SF_SERVER_INTERRUPTED = 3,  ///< Nothing has arrived from it for a second.
  SF_SERVER_RESUMED = 4,      ///< Its packets arrive again.
  SF_SERVER_TRAILING = 5,     ///< Its moves keep coming late, which a cheat can profit from.
  SF_SERVER_MESSAGE = 6,      ///< It sent `bytes`.
  SF_SERVER_STEP = 7,         ///< A move emitted the event `id` with `bytes`: `values`, `view`.
  SF_SERVER_REQUEST = 8,      ///< A move ran the request `id`: `outcome`.
  SF_SERVER_REFUSED = 9,      ///< A connection was turned away before its hello: `text`.
  SF_SERVER_SELF_CHECK = 10,  ///< A rerun of `tick` differed. `text` names the fields.
  SF_SERVER_EFFECT = 11,      ///< The effect `id` with `bytes`, given at `applied_on`: `outcome`.
  SF_SERVER_DELAYING = 12,    ///< It keeps running its effects late, as a cheat would.
  /// An `entity` that `character` made emitted the event `id` with `bytes`.
  SF_SERVER_ENTITY = 13,
  /// A hook of `character`, or of its `entity`, applied the effect `id` with `bytes` to `victim`.
  /// That happens at the next poll of an event, unless the game calls `sf_server_veto`.
  SF_SERVER_HIT = 14
};

/// Its bytes, text and values are lent until the next event is polled.
typedef struct sf_server_event {
  int32_t kind;
  sf_client_id client;  ///< Zero for a character that the server drives.
  sf_character_id character;
  int32_t id;  ///< An event, a request or an effect.
  sf_tick tick;
  sf_tick applied_on;
  sf_values values;  ///< The state after that move, and its input.
  sf_view view;
  const void* bytes;  ///< Not to be trusted.
  const char* text;   ///< Never null. It may quote the client, and so hold a zero.
  int32_t bytes_size;
  int32_t text_size;
  int32_t outcome;
  int32_t entity_kind;
  sf_entity_id entity;
  sf_vec3 position;  ///< Where that entity was, or else the character's feet.
  sf_character_id victim;
} sf_server_event;

/// The match at present, and totals since it began.
typedef struct sf_server_info {
  sf_world world;     ///< What is in force. It follows the match, and lasts as long as the server.
  sf_tick tick;       ///< The tick that ran last.
  sf_time next_tick;  ///< When the next is due.
  uint64_t clients, characters;
  uint64_t moves_simulated, moves_filled, moves_refused;
  uint64_t requests_run, requests_late, requests_refused;
  uint64_t effects_sent, effects_run, effects_forced, effects_dropped;
  uint64_t packets_sent, packets_received, bytes_sent, bytes_received;
  uint64_t malformed, over_limit;
  uint64_t entities, entities_spawned;
  int32_t tick_rate;
} sf_server_info;

/// When an effect runs.
enum {
  SF_WHEN_PREDICTED = 0,  ///< On the owner's next new move. It costs no correction.
  SF_WHEN_NOW = 1         ///< On the next move that the server runs. It costs one.
};

/// Makes a match. `def` may be null. Each tick: receive what arrived, tick, handle the events, then
/// send the packets.
SF_API sf_result sf_server_create(sf_rules rules, sf_level level, const sf_server_def* def,
                                  sf_server* server);
/// Sends nothing: call `sf_server_shut_down` first to tell the clients.
SF_API sf_result sf_server_destroy(sf_server server);
/// Takes a packet from the transport. A bad one is counted and dropped.
SF_API sf_result sf_server_receive(sf_server server, sf_time now, const sf_packet* packet);
/// Runs one tick if one is due. Call it until it gives `SF_NONE`.
SF_API sf_result sf_server_tick(sf_server server, sf_time now);
/// Gives the next packet to send, or `SF_NONE`.
SF_API sf_result sf_server_poll_packet(sf_server server, sf_packet* packet);
/// Gives the next event, or `SF_NONE`.
SF_API sf_result sf_server_poll_event(sf_server server, sf_server_event* event, int32_t size);
SF_API sf_result sf_server_get_info(sf_server server, sf_server_info* info, int32_t size);

/// Changes the name that tokens must have, for a server that learns it after it has started.
SF_API sf_result sf_server_set_name(sf_server server, const char* name);
SF_API sf_result sf_server_admit(sf_server server, sf_client_id client);
/// Refuses or removes a client, telling it the reason.
SF_API sf_result sf_server_kick(sf_server server, sf_client_id client, const char* reason);
/// Removes every client, telling each the reason, and refuses newcomers.
SF_API sf_result sf_server_shut_down(sf_server server, const char* reason);
/// Sends a reliable message of at most 16,384 bytes.
SF_API sf_result sf_server_send(sf_server server, sf_client_id client, const void* bytes,
                                int32_t size);
SF_API sf_result sf_server_link(sf_server server, sf_client_id client, sf_link* link, int32_t size);
/// The client's character; zero if none.
SF_API sf_result sf_server_character(sf_server server, sf_client_id client,
                                     sf_character_id* character);
/// The character's owner; zero if the server drives it or it is gone.
SF_API sf_result sf_server_owner(sf_server server, sf_character_id character, sf_client_id* client);
/// Centers a spectator's view on a character; zero stops following.
SF_API sf_result sf_server_watch(sf_server server, sf_client_id client, sf_character_id character);
/// Stops or resumes sending a character to a client.
SF_API sf_result sf_server_hide(sf_server server, sf_client_id client, sf_character_id character,
                                sf_bool hidden);

/// Adds a character with the state and the server fields of `values`; see `sf_world_spawn_state`.
/// With no `owner` the server drives it. `overrides` is its class, or none.
SF_API sf_result sf_server_spawn(sf_server server, sf_values values, sf_client_id owner,
                                 sf_values overrides, sf_character_id* character);
SF_API sf_result sf_server_despawn(sf_server server, sf_character_id character);
/// Writes a character's state, its server fields and the tuning of its last move.
SF_API sf_result sf_server_read(sf_server server, sf_character_id character, sf_values values);
/// The tick of its last move, which may trail the match's. `SF_NONE` if it is gone or has made
/// none.
SF_API sf_result sf_server_last_move(sf_server server, sf_character_id character, sf_tick* tick);
/// Replaces a character's state, which costs its owner one correction.
SF_API sf_result sf_server_edit(sf_server server, sf_character_id character, sf_values values);
/// Replaces a character's server fields, with no correction. Start from `sf_server_read`.
SF_API sf_result sf_server_set(sf_server server, sf_character_id character, sf_values values);
/// Sets the input of a character that has no owner, until the next call.
SF_API sf_result sf_server_drive(sf_server server, sf_character_id character, sf_values values);
/// Makes a request on the next move of a character that has no owner.
SF_API sf_result sf_server_request(sf_server server, sf_character_id character, int32_t request,
                                   const void* payload, int32_t size);
/// Runs an effect once, on the same move at both ends.
SF_API sf_result sf_server_apply(sf_server server, sf_character_id character, int32_t effect,
                                 const void* payload, int32_t size, int32_t when);
/// Gives a character another class, or none. It travels as an effect does.
SF_API sf_result sf_server_retune(sf_server server, sf_character_id character, sf_values overrides,
                                  int32_t when);
/// The other characters exactly as that player saw them: call it while handling the view's event.
/// With a null view it gives everyone as they are now. `size` is that of one element.
SF_API sf_result sf_server_rewind(sf_server server, const sf_view* view, sf_pose* poses,
                                  int32_t size, int32_t capacity, int32_t* count);

/// Adds an entity of the server's own, which first runs on the next tick.
SF_API sf_result sf_server_spawn_entity(sf_server server, int32_t kind, sf_vec3 position,
                                        sf_vec3 velocity, sf_entity_id* entity);
/// A copy of an entity, or `SF_NONE` if it is gone. Its values may be changed, for the next
/// function.
SF_API sf_result sf_server_entity(sf_server server, sf_entity_id id, sf_entity* entity,
                                  int32_t size);
/// Replaces an entity's position, velocity and fields, and the maker too if it is the server's.
/// This and the next cost one correction if a player predicts the entity.
SF_API sf_result sf_server_edit_entity(sf_server server, const sf_entity* entity, int32_t size);
SF_API sf_result sf_server_remove_entity(sf_server server, sf_entity_id entity);
/// Copies of all the entities, which may be changed likewise. `size` is that of one element.
SF_API sf_result sf_server_entities(sf_server server, sf_entity* entities, int32_t size,
                                    int32_t capacity, int32_t* count);
/// Keeps the `SF_SERVER_HIT` that was polled last from becoming an effect.
SF_API sf_result sf_server_veto(sf_server server);

/// From a coming tick on, one world or tuning field has the value that it has in `values`. This and
/// the next three cost no correction if the tick is a round trip or more away.
SF_API sf_result sf_server_schedule(sf_server server, sf_tick tick, sf_values values,
                                    sf_field field);
/// The same for all of the world fields, or all of the tuning.
SF_API sf_result sf_server_schedule_all(sf_server server, sf_tick tick, sf_values values,
                                        int32_t scope);
SF_API sf_result sf_server_add_body(sf_server server, sf_tick tick, const sf_body_def* def,
                                    int32_t* body);
SF_API sf_result sf_server_remove_body(sf_server server, sf_tick tick, int32_t body);
/// Changes the map. Characters, entities and bodies go. Each client is ready once it has the map.
SF_API sf_result sf_server_set_level(sf_server server, sf_level level);

// ---- The client ----

/// A client's settings. Tuning, tick rate and the like come from the server.
typedef struct sf_client_def {
  int32_t size;
  int32_t hello_size;       ///< At most 1,024.
  sf_peer_id peer;          ///< The transport's connection to the server.
  sf_time connect_timeout;  ///< 8 s: how long to wait for a first answer.
  sf_time timeout;          ///< 40 s: how long a silence ends the session.
  sf_time ease_time;        ///< 100 ms: how long a correction takes to draw.
  sf_recorder recorder;     ///< Optional: records every change.
  const void* hello;        ///< For the game on the server.
  const char* token;        ///< Needed by a server that has a key.
  sf_observer_fn observer;  ///< Optional.
  void* user;
  uint32_t recorder_source;  ///< 1. Sessions that share a recorder each need their own.
  sf_bool self_check;        ///< Rerun each move later, to find state kept outside the fields.
  int32_t send_rate;         ///< Move packets a second: 10 to 240, or 0 for one each tick.
} sf_client_def;
SF_API sf_result sf_client_defaults(sf_client_def* def, int32_t size);

/// What happened on the client. Skip a kind that you do not know: later releases add more.
enum {
  SF_CLIENT_CONNECTED = 0,     ///< The server admitted us.
  SF_CLIENT_DISCONNECTED = 1,  ///< It is over: `text` says why, and is empty after our own leave.
  SF_CLIENT_INTERRUPTED = 2,   ///< Nothing has arrived for a second.
  SF_CLIENT_RESUMED = 3,       ///< Packets arrive again.
  SF_CLIENT_LEVEL = 4,         ///< Load the level named `text`, with this `hash`, and set it.
  SF_CLIENT_SPAWNED = 5,       ///< We control `character`. `values` has the facing for the camera.
  SF_CLIENT_DESPAWNED = 6,     ///< We no longer do. `values` has its last state; see `finished`.
  SF_CLIENT_STEP = 7,          ///< Our move emitted the event `id` with `bytes`: `values`, `view`.
  SF_CLIENT_CANCELLED = 8,     ///< That event, with this `tick` and `id`, did not happen after all.
  SF_CLIENT_OUTCOME = 9,       ///< What became of the request `id` made on `tick`: `outcome`.
  SF_CLIENT_CORRECTED = 10,    ///< The state after `tick` was corrected: `causes`.
  SF_CLIENT_ENTERED = 11,      ///< Another `character` came into view.
  SF_CLIENT_LEFT = 12,         ///< Another `character` went out of view.
  SF_CLIENT_MESSAGE = 13,      ///< The game on the server sent `bytes`.
  SF_CLIENT_SELF_CHECK = 14,   ///< A rerun of `tick` differed. `text` names the fields.
  SF_CLIENT_SHOWN = 15,        ///< Another `character` emitted the event `id` with `bytes`.
  /// An `entity` that `character` made emitted the event `id` with `bytes`. Our own are predicted,
  /// and may be cancelled.
  SF_CLIENT_ENTITY = 16
};

/// Its bytes, text and values are lent until the next event is polled.
typedef struct sf_client_event {
  int32_t kind;
  sf_character_id character;
  int32_t id;  ///< An event or a request.
  int32_t outcome;
  sf_tick tick;
  uint64_t hash;
  sf_values values;  ///< The state after that move, and its input.
  sf_view view;
  const void* bytes;
  const char* text;  ///< Never null. It may come from the server, and so hold a zero.
  int32_t bytes_size;
  int32_t text_size;
  int32_t causes;
  sf_bool late;      ///< A correction revealed our event, or another's came after it was drawn.
  sf_bool finished;  ///< The character went because we left, and the server confirmed its state.
  int32_t entity_kind;
  sf_entity_id entity;
  sf_vec3 position;  ///< Where that entity was.
} sf_client_event;

/// The client at present, and totals since it was made.
typedef struct sf_client_info {
  sf_world world;  ///< What is in force, with our class. It follows the client, and lasts as long.
  sf_tick tick;    ///< Of the newest move, or of our clock if we have no character.
  sf_time next_tick;       ///< When `sf_client_advance` next has work.
  sf_instant body_time;    ///< When to draw platforms, so that riders stay on them.
  sf_instant remote_time;  ///< When, on their own paths, other characters are drawn.
  uint64_t moves_made, moves_replayed, corrections, unexplained, requests_sent;
  uint64_t packets_sent, packets_received, bytes_sent, bytes_received;
  uint64_t malformed, events_missed;
  sf_client_id id;            ///< Zero until connected.
  sf_character_id character;  ///< Zero if we control none.
  int32_t tick_rate;
} sf_client_info;

/// What a camera follows on the player's own character.
typedef struct sf_eye {
  sf_vec3 position;  ///< It glides over steps and changes of stance.
  float base_yaw;    ///< Add its change since the last frame to the camera's yaw.
} sf_eye;

/// Makes a client. With no `level`, the server names one; `def` may be null. Each frame: receive
/// what arrived, give input, advance, send the packets, handle the events, then draw the poses.
SF_API sf_result sf_client_create(sf_rules rules, sf_level level, const sf_client_def* def,
                                  sf_client* client);
/// Sends nothing: call `sf_client_leave` first to tell the server.
SF_API sf_result sf_client_destroy(sf_client client);
/// Takes a packet from the transport. A bad one is counted and dropped.
SF_API sf_result sf_client_receive(sf_client client, sf_time now, const sf_packet* packet);
/// Gives this frame's input. No press or release is lost.
SF_API sf_result sf_client_input(sf_client client, sf_time now, sf_values values);
/// Makes a one-shot request on the next move. One that is accepted gets exactly one outcome.
SF_API sf_result sf_client_request(sf_client client, int32_t request, const void* payload,
                                   int32_t size);
/// Takes each move from a pilot, and leaves after its last. Null switches back to input.
SF_API sf_result sf_client_set_pilot(sf_client client, const sf_pilot_def* pilot);
/// Makes, predicts and sends the moves that are due, and fixes what the poses show.
SF_API sf_result sf_client_advance(sf_client client, sf_time now);
/// Gives the next packet to send, or `SF_NONE`.
SF_API sf_result sf_client_poll_packet(sf_client client, sf_packet* packet);
/// Gives the next event, or `SF_NONE`.
SF_API sf_result sf_client_poll_event(sf_client client, sf_client_event* event, int32_t size);
/// Sends a reliable message of at most 16,384 bytes.
SF_API sf_result sf_client_send(sf_client client, const void* bytes, int32_t size);
/// Answers `SF_CLIENT_LEVEL`. It fails if the level is not the server's.
SF_API sf_result sf_client_set_level(sf_client client, sf_level level);
/// Continues the session over a new connection, within the server's grace period.
SF_API sf_result sf_client_reconnect(sf_client client, sf_time now, sf_peer_id peer);
/// Starts to leave. `SF_CLIENT_DISCONNECTED` follows once the server has confirmed the last move.
SF_API sf_result sf_client_leave(sf_client client);

SF_API sf_result sf_client_get_info(sf_client client, sf_client_info* info, int32_t size);
SF_API sf_result sf_client_link(sf_client client, sf_link* link, int32_t size);
/// Writes our character's predicted state and its server fields. `SF_NONE` if we have none.
SF_API sf_result sf_client_read(sf_client client, sf_values values);
/// The eye for this frame's camera. `SF_NONE` if we have no character.
SF_API sf_result sf_client_eye(sf_client client, sf_eye* eye, int32_t size);
/// The poses to draw: ours first, then at most 1,024 others. `size` is that of one element.
SF_API sf_result sf_client_poses(sf_client client, sf_pose* poses, int32_t size, int32_t capacity,
                                 int32_t* count);
/// The entities to draw: ours first, as predicted, then the others, with their shown fields.
SF_API sf_result sf_client_entities(sf_client client, sf_entity* entities, int32_t size,
                                    int32_t capacity, int32_t* count);
/// What `sf_server_rewind` will give for this view. `SF_NONE` if we cannot know that.
SF_API sf_result sf_client_rewind(sf_client client, const sf_view* view, sf_pose* poses,
                                  int32_t size, int32_t capacity, int32_t* count);

// ---- ENet ----

/// A socket on UDP and IPv4.
typedef struct sf_enet_def {
  int32_t size;
  int32_t port;               ///< To listen on; 0 picks a free one.
  sf_time connect_time;       ///< 10 s, for a connection to complete.
  sf_time first_packet_time;  ///< 15 s, for a peer that connected to us to speak.
  sf_time close_time;         ///< 5 s, for delivering the rest and hanging up.
  /// To listen on: "127.0.0.1" for this machine alone, or "0.0.0.0" for anyone. With the default,
  /// null, it makes connections and accepts none.
  const char* address;
  int32_t max_peers;           ///< 1; at most 4,000.
  int32_t max_unacknowledged;  ///< 524,288 reliable bytes may wait for one peer.
} sf_enet_def;
SF_API sf_result sf_enet_defaults(sf_enet_def* def, int32_t size);

/// The socket at present, and totals since it was made.
typedef struct sf_enet_info {
  uint64_t datagrams_sent, datagrams_received, bytes_sent, bytes_received;
  uint64_t socket_errors, packets_refused, peers_dropped;
  int32_t port;     ///< The local port.
  sf_bool closing;  ///< Something is still hanging up. Before exiting, poll until this is false.
} sf_enet_info;

/// Opens a socket; `def` may be null. Each tick or frame: poll until `SF_NONE`, send what the
/// session gives, then flush once. Nothing blocks, apart from looking up a host name.
SF_API sf_result sf_enet_create(const sf_enet_def* def, sf_enet* enet);
SF_API sf_result sf_enet_destroy(sf_enet enet);
/// Starts a connection. If nobody answers, a packet of `SF_PACKET_CLOSE` comes later.
SF_API sf_result sf_enet_connect(sf_enet enet, const char* address, int32_t port, sf_peer_id* peer);
/// Gives the next packet that arrived, or `SF_NONE`.
SF_API sf_result sf_enet_poll(sf_enet enet, sf_packet* packet);
/// Queues a copy of the packet.
SF_API sf_result sf_enet_send(sf_enet enet, const sf_packet* packet);
/// Puts what is queued on the wire.
SF_API sf_result sf_enet_flush(sf_enet enet);
SF_API sf_result sf_enet_get_info(sf_enet enet, sf_enet_info* info, int32_t size);

// ---- Tokens ----
// Keys and tokens are lines of text, as `surefoot token` writes them. `count` includes the zero.

/// Makes the secret that a backend shares with its servers. Never give it to a client or log it.
SF_API sf_result sf_key_generate(char* text, int32_t capacity, int32_t* count);
/// Makes a token that admits `player` until `expires`, in seconds since 1970. If `server` is not
/// null, it opens only the server of that name. 2,048 bytes hold any token.
SF_API sf_result sf_token_issue(const char* key, const char* player, int64_t expires,
                                const char* server, char* text, int32_t capacity, int32_t* count);

// ---- Recordings ----

/// What a replay found.
typedef struct sf_replay_report {
  uint64_t moves;
  uint64_t mismatches;   ///< Moves that now give other bits than were recorded.
  uint64_t unchecked;    ///< Moves that lack their rules or level.
  uint64_t corrections;  ///< Corrections of clients.
  uint64_t unexplained;  ///< Of those, the ones with no cause.
  sf_bool cut_short;     ///< The recording was never finished, or has lost its end.
  char notes[1020];      ///< The first mismatch and any warnings, a line each, as far as they fit.
} sf_replay_report;

/// Starts a recording, replacing any file at `path`. With a null path it goes to temporary files,
/// which keep at most 512 MiB and vanish unless saved. Name it in a session's definition.
SF_API sf_result sf_recorder_create(sf_rules rules, const char* path, sf_recorder* recorder);
/// Finishes the recording, and gives the error that stopped it, if any. The handle goes either way.
SF_API sf_result sf_recorder_destroy(sf_recorder recorder);
/// Optional: writes a level now, so that a large one does not hold up the first tick on it.
SF_API sf_result sf_recorder_add_level(sf_recorder recorder, sf_level level);
/// The error that has stopped the recording, such as a full disk. Sessions are not affected.
SF_API sf_result sf_recorder_status(sf_recorder recorder);
/// Writes all of a temporary recording so far. Recording goes on.
SF_API sf_result sf_recorder_save(sf_recorder recorder, const char* path);
/// Runs each recorded move again, and compares the result. `observer` may be null.
SF_API sf_result sf_replay(const char* path, sf_rules rules, sf_observer_fn observer, void* user,
                           sf_replay_report* report, int32_t size);

// ---- The dedicated server and the soak ----

/// Match logic. The server is lent: the callback may command and read it, but not tick or poll it.
typedef sf_result (*sf_match_fn)(sf_server server, void* user);
/// The same, for an event. Set `handled` to take the place of the default admitting or spawning.
typedef sf_result (*sf_event_fn)(sf_server server, const sf_server_event* event, sf_bool* handled,
                                 void* user);

/// A game. With the defaults, everyone is admitted and gets a character at the next spawn point.
typedef struct sf_game_def {
  int32_t size;
  sf_rules rules;    ///< By default, the built-in ones.
  sf_level level;    ///< Played unless `--level` is given. By default, the built-in course.
  const char* name;  ///< For help and reports.
  const sf_server_def* server;  ///< Optional: the settings, before any command-line option.
  sf_match_fn on_start;         ///< Optional: once for each match, before anything else.
  sf_event_fn on_event;         ///< Optional: sees each event first.
  sf_match_fn on_tick;          ///< Optional: after each tick and its events.
  void* user;
} sf_game_def;
SF_API sf_result sf_game_defaults(sf_game_def* def, int32_t size);

/// Runs one match over ENet with all of `surefoot-server`'s options, and sets the status for the
/// program to exit with. `argv[0]` is the program's name. It takes over SIGTERM, SIGINT, SIGHUP,
/// SIGPIPE and SIGXFSZ. With `--threads`, hooks run on several threads at once. A callback that
/// fails ends the match: clients are told, and files are finished.
SF_API sf_result sf_dedicated_main(int32_t argc, const char* const* argv, const sf_game_def* game,
                                   int32_t* exit_status);
/// Likewise takes the options of `surefoot soak`, plays the game with bots over a bad link, and
/// prints the verdict. Each bot is a copy of `bots` with a seed of its own; with null, they roam.
SF_API sf_result sf_soak_main(int32_t argc, const char* const* argv, const sf_game_def* game,
                              const sf_pilot_def* bots, int32_t* exit_status);

#ifdef __cplusplus
}
#endif

#endif
