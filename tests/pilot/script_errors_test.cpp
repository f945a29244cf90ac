#include <gtest/gtest.h>

#include "shared/src/pilot/script_lines.hpp"
#include "surefoot/script.hpp"

namespace surefoot {
namespace {

std::string refusal(Name text) {
  Rules rules;
  rules.add_request("dash", 4, {});
  rules.add<std::int32_t, Scope::input>({.name = "slot", .min = 0, .max = 9});
  return Script::parse(text, "run.txt", rules).status().message();
}

TEST(BadScript, NamesTheFileLineAndWord) {
  EXPECT_EQ(refusal("0 move 1 0\r\n\r\n# go\r\n1 press sprnt"),
            "run.txt:4: unknown button \"sprnt\"; the buttons are jump, crouch, sprint");
}

TEST(BadScript, EachMistakeGetsItsOwnCause) {
  const std::pair<Name, Name> cases[] = {
      {"0 move nan 0", "forward must be a number from -1 to 1, not \"nan\""},
      {"0 move 0 2", "right must be"},
      {"0 move 1", "move takes FORWARD RIGHT"},
      {"0 look 0 91", "pitch must be"},
      {"0 turn 1e999", "the rate of turn must be"},
      {"0 fly", "unknown action \"fly\""},
      {"5", "after the time comes"},
      {"My dive", "a comment starts with #"},
      {"2h end", "not a time"},
      {"-1 end", "between 0 and 30 days"},
      {"1e300t end", "between 0 and 30 days"},
      {"0 end", "at least one tick"},
      {"1,5 end", "ambiguous"},
      {"0;look;90,5", "ambiguous"},
      {"1 end\n2 loop", "line 1 already"},
      {"0 request fly", "unknown request"},
      {"0 request dash", "payload of 4 bytes, not 0"},
      {"0 request dash 5", "such as float:1.5"},
      {"0 request dash uint8:256", "from 0 to 255"},
      {"0 set slot 10", "slot must be a whole number from 0 to 9"},
      {"0 set yaw 10", "game's own input fields"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_NE(refusal(text).find(cause), Name::npos) << text << " gave: " << refusal(text);
  }
}

TEST(BadScript, ItsTextCannotDriveTheTerminal) {
  const std::string message = refusal("0 press \x1b[2J");
  EXPECT_NE(message, "");
  EXPECT_EQ(message.find('\x1b'), Name::npos);
}

TEST(BadScript, IsRefusedPastTheLimits) {
  EXPECT_EQ(refusal(std::string(5000, '1')), "run.txt:1: a line has at most 4096 bytes");
  EXPECT_EQ(refusal(std::string(detail::max_script_bytes + 1, ' ')),
            "run.txt: a script has at most 64 MiB");
}

}  // namespace
}  // namespace surefoot
