#include "shared/src/program/command.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdio>
#include <limits>

#include "shared/src/files/files.hpp"
#include "shared/src/files/numbers.hpp"
#include "shared/src/files/read_guard.hpp"
#include "shared/src/files/standard_output.hpp"
#include "shared/src/program/arguments.hpp"
#include "shared/src/program/outputs.hpp"

namespace surefoot::cli {
namespace {

constexpr std::size_t max_message_size = 600;

template <class T>
std::string to_text(T value) {
  std::ostringstream text;
  text.precision(12);
  text << value;
  return text.str();
}

// CLI11's own conversion reads 010 as eight and wraps -1 into an unsigned number.
template <class T>
void add_number(CLI::App& app, const std::string& name, T& target, T min, T max,
                const std::string& help) {
  const std::string wanted = std::string(std::is_integral_v<T> ? "a whole number" : "a number") +
                             " from " + to_text(min) + " to " + to_text(max);
  const auto convert = [=, &target](const CLI::results_t& given) {
    const std::string& text = given.back();
    T value{};
    if (!detail::read_number(text, value) || value < min || value > max) {
      throw CLI::ValidationError(name, "\"" + text + "\" is not " + wanted);
    }
    target = value;
    return true;
  };
  CLI::Option* option = app.add_option(name, CLI::callback_t(convert), help);
  option->type_name("N")->take_last();
  // An initial value outside the range means "not given".
  if (target >= min && target <= max) option->default_str(to_text(target));
}

std::string subcommand_names(const CLI::App& app) {
  std::string names;
  for (const CLI::App* child : app.get_subcommands({})) {
    names += (names.empty() ? "" : ", ") + child->get_name();
  }
  return names;
}

}  // namespace

struct Command::Node {
  std::shared_ptr<CLI::App> program;  // owns every subcommand's App
  CLI::App* app = nullptr;
  std::string full_name;
  std::function<int()> action;
  Outputs outputs;
  std::vector<std::shared_ptr<Node>> children;

  Node& chosen() {
    for (const auto& child : children) {
      if (child->app->parsed()) return child->chosen();
    }
    return *this;
  }

  int usage_error(std::string cause) const {
    if (!children.empty()) cause += "; the commands are " + subcommand_names(*app);
    return bad_input(Status::error(detail::printable(cause, max_message_size) + " (see " +
                                   full_name + " --help)"));
  }

  int run_action(bool output_is_closed) {
    if (Status status = outputs.check(); !status) return bad_input(status);
    std::optional<detail::StandardOutputReservation> reservation;
    if (const std::string option = outputs.on_standard_output(); !option.empty()) {
      if (output_is_closed) return bad_input(Status::error(option + ": standard output is closed"));
      reservation.emplace();
    }
    const detail::ReadGuard guard([this](const auto& path) { return outputs.check_input(path); });
    const int status = action();
    if (status != exit_ok || reservation) return status;
    // For a command that can write no files, its text is the result.
    const bool lost = std::fflush(stdout) != 0 || std::ferror(stdout) != 0 ||
                      (output_is_closed && outputs.empty());
    return lost ? bad_input(Status::error("cannot write to standard output")) : exit_ok;
  }
};

int bad_input(const Status& status) {
  std::fflush(stdout);
  std::fprintf(stderr, "error: %s\n", status.message().c_str());
  return exit_bad_input;
}

std::string current_exception_text() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& error) {
    return detail::printable(error.what(), max_message_size);
  } catch (...) {
    return "an exception that is not a std::exception";
  }
}

Command::Command(std::shared_ptr<Node> node) : node_(std::move(node)) {}

Command::Command(const std::string& name, const std::string& description)
    : node_(std::make_shared<Node>()) {
  node_->program = std::make_shared<CLI::App>(description, name);
  node_->app = node_->program.get();
  node_->full_name = name;
  node_->app->set_version_flag("--version", name + " " SUREFOOT_VERSION);
  node_->app->require_subcommand(0, 1);
}

Command Command::subcommand(const std::string& name, const std::string& description) {
  auto child = std::make_shared<Node>();
  child->program = node_->program;
  child->app = node_->app->add_subcommand(name, description);
  child->app->set_version_flag("--version", node_->program->get_name() + " " SUREFOOT_VERSION);
  child->full_name = node_->full_name + " " + name;
  node_->children.push_back(child);
  return Command(child);
}

void Command::flag(const std::string& name, bool& target, const std::string& help) {
  node_->app->add_flag(name, target, help);
}

void Command::option(const std::string& name, std::string& target, const std::string& help,
                     bool required) {
  const auto store = [name, &target](const CLI::results_t& given) {
    // Usually a shell variable that was not set, which must not pass for "use the default".
    if (given.back().empty()) throw CLI::ValidationError(name, "the value is empty");
    target = given.back();
    return true;
  };
  CLI::Option* option = node_->app->add_option(name, CLI::callback_t(store), help);
  option->type_name("TEXT")->default_str(target)->required(required);
  if (name.starts_with('-')) option->take_last();
}

void Command::option(const std::string& name, std::vector<std::string>& target,
                     const std::string& help, bool required) {
  const auto store = [&target](const CLI::results_t& given) {
    target = given;
    return true;
  };
  CLI::Option* option = node_->app->add_option(name, CLI::callback_t(store), help);
  option->type_name("TEXT")->required(required)->take_all();
  if (!name.starts_with('-')) option->expected(1, -1)->allow_extra_args();
}

void Command::option(const std::string& name, int& target, int min, int max,
                     const std::string& help) {
  add_number(*node_->app, name, target, min, max, help);
}

void Command::option(const std::string& name, double& target, double min, double max,
                     const std::string& help) {
  add_number(*node_->app, name, target, min, max, help);
}

void Command::option(const std::string& name, std::uint64_t& target, const std::string& help) {
  add_number<std::uint64_t>(*node_->app, name, target, 0, std::numeric_limits<std::uint64_t>::max(),
                            help);
}

void Command::output(const std::string& name, std::string& path, const std::string& help,
                     bool required) {
  option(name, path, help, required);
  node_->outputs.add(name, path, Outputs::Kind::file);
}

void Command::trace_folder(const std::string& name, std::string& path, const std::string& help) {
  option(name, path, help);
  node_->outputs.add(name, path, Outputs::Kind::trace_folder);
}

void Command::action(std::function<int()> action) { node_->action = std::move(action); }

int Command::run(int argc, const char* const* argv) {
  const bool output_is_closed = fill_closed_streams();
  try {
    const std::vector<std::string> words = utf8_arguments(argc, argv);
    std::vector<const char*> pointers(words.size());
    std::ranges::transform(words, pointers.begin(), [](auto& word) { return word.c_str(); });
    node_->app->parse(argc, pointers.data());
  } catch (const CLI::Success& shown) {
    return node_->app->exit(shown);
  } catch (const CLI::ParseError& error) {
    return node_->chosen().usage_error(error.what());
  }
  Node& chosen = node_->chosen();
  if (!chosen.action) return chosen.usage_error("a command is needed");
  try {
    return chosen.run_action(output_is_closed);
  } catch (...) {
    std::fprintf(stderr, "error: %s\n", current_exception_text().c_str());
    return exit_failed;
  }
}

}  // namespace surefoot::cli
