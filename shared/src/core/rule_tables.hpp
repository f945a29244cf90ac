// What a Rules value holds.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "surefoot/rules.hpp"

namespace surefoot::detail {

struct RuleTables {
  struct Mode {
    std::string name;
    bool grounded = false;
    Hook enter, run, exit;
  };
  struct RequestKind {
    std::string name;
    std::size_t payload_size = 0;
    Hook hook;
  };

  static const RuleTables& of(const Rules& rules) { return *rules.tables_; }

  std::array<std::vector<FieldInfo>, 4> fields;       // by Scope
  std::array<std::vector<std::uint32_t>, 4> initial;  // by Scope; one entry for each used word
  std::array<std::string, 32> flags;                  // by bit; empty if undeclared
  std::vector<Mode> modes;
  std::vector<RequestKind> requests;
  std::vector<std::string> events;
  std::array<std::vector<Hook>, 3> hooks;  // by Phase
  Status status;
};

}  // namespace surefoot::detail
