#include "tools/playground/saving.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "surefoot/assets.hpp"

namespace surefoot::playground {
namespace {

namespace fs = std::filesystem;

constexpr int max_saves = 10'000;
constexpr const char* tuning_ending = ".tuning.txtpb";

/// A path without its ending.
Result<std::string> free_stem(const fs::path& folder, Name prefix) {
  std::error_code ignored;
  for (int number = 1; number <= max_saves; ++number) {
    std::string stem = (folder / fmt::format("{}-{}", prefix, number)).lexically_normal().string();
    if (!fs::exists(stem + ".txt", ignored) && !fs::exists(stem + tuning_ending, ignored)) {
      return stem;
    }
  }
  return Status::error(folder.string() + ": too many saves; clear some away");
}

/// One word of a POSIX shell command, on one line.
std::string shell_word(Name text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || Name("_-./").find(static_cast<char>(c)) != Name::npos;
  };
  if (std::ranges::all_of(text, plain)) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) {
    quoted += c == '\'' ? "'\\''" : std::string(1, static_cast<unsigned char>(c) < ' ' ? '?' : c);
  }
  return quoted + "'";
}

std::string sim_command(const Setup& setup, const Retake& retake, const std::string& script,
                        const std::string& tuning) {
  const Options& options = setup.options;
  const Vec3 at = retake.spawn.position;
  // `surefoot sim` knows only the built-in rules.
  const std::string& game = setup.game.name;
  std::string command =
      game == Game().name ? "surefoot sim" : shell_word(game + "-soak") + " --clients 1";
  command += " --script " + shell_word(script);
  if (!options.level.empty()) command += " --level " + shell_word(options.level);
  if (options.scale != 1) command += fmt::format(" --scale {}", options.scale);
  if (options.up != "y") command += " --up " + options.up;
  command += fmt::format(" --spawn={},{},{},{}", at.x, at.y, at.z, retake.spawn.yaw);
  if (!tuning.empty()) command += " --tuning " + shell_word(tuning);
  if (retake.tick_rate != setup.game.config.tick_rate) {
    command += fmt::format(" --tick-rate {}", retake.tick_rate);
  }
  return command;
}

std::string how_far_it_holds(const Retake& retake) {
  const auto seconds = [&](std::size_t moves) {
    return static_cast<double>(moves) / retake.tick_rate;
  };
  if (retake.reproduced == retake.moves) {
    return fmt::format("It gives the {}{:.1f} s that were played, to the bit.",
                       retake.moves == Take::max_moves ? "first " : "", seconds(retake.moves));
  }
  return fmt::format(
      "It gives the first {:.1f} s of {:.1f} s to the bit. Then came what a script cannot hold, "
      "such as a shove, a correction or new tuning.",
      seconds(retake.reproduced), seconds(retake.moves));
}

Status write_whole(const std::string& path, const std::string& text) {
  const std::string partial = path + ".partial";
  std::ofstream file(partial, std::ios::binary);
  file << text;
  file.close();
  std::error_code error(errno, std::generic_category());
  if (file) fs::rename(partial, path, error);
  if (file && !error) return {};
  const std::string cause = error.message();
  fs::remove(partial, error);
  return Status::error(path + ": cannot write: " + cause);
}

}  // namespace

Result<std::string> save_tuning_asset(const Setup& setup, const Tuning& tuning) {
  const auto stem = free_stem(setup.options.out, "playground");
  if (!stem) return stem.status();
  const std::string path = *stem + tuning_ending;
  if (Status status = save_tuning(path, tuning, setup.rules); !status) return status;
  return "Saved the tuning. Use it with --tuning " + shell_word(path);
}

Result<std::string> save_take(const Setup& setup, const Take& take) {
  if (take.moves() == 0) return Status::error("nothing has been played yet");
  const auto stem = free_stem(setup.options.out, "take");
  if (!stem) return stem.status();
  const Retake retake = take.retake(setup.rules, setup.level);
  std::string tuning;
  if (setup.game.config.tuning || retake.tuning != setup.rules.initial<Scope::tuning>()) {
    tuning = *stem + tuning_ending;
    if (Status status = save_tuning(tuning, retake.tuning, setup.rules); !status) return status;
  }
  const std::string path = *stem + ".txt";
  const std::string command = sim_command(setup, retake, path, tuning);
  const std::string verdict = how_far_it_holds(retake);
  const std::string text = fmt::format("# {}\n# {}\n{}", command, verdict, retake.script);
  if (Status status = write_whole(path, text); !status) return status;
  return fmt::format("Saved the script. {}\n{}", verdict, command);
}

}  // namespace surefoot::playground
