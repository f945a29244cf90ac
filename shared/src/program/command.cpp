#include "shared/src/program/command.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>
#include <limits>

#include "shared/src/files/files.hpp"
#include "shared/src/files/numbers.hpp"

namespace surefoot::cli {
namespace {

constexpr std::size_t max_usage_message = 600;

template <class T>
std::string spelled(T value) {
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
                             " from " + spelled(min) + " to " + spelled(max);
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
  // A start outside the range stands for "not given".
  if (target >= min && target <= max) option->default_str(spelled(target));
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
  std::vector<std::shared_ptr<Node>> children;

  const Node& chosen() const {
    for (const auto& child : children) {
      if (child->app->parsed()) return child->chosen();
    }
    return *this;
  }

  int usage_error(std::string cause) const {
    if (!children.empty()) cause += "; the commands are " + subcommand_names(*app);
    return bad_input(Status::error(detail::printable(cause, max_usage_message) + " (see " +
                                   full_name + " --help)"));
  }
};

int bad_input(const Status& status) {
  std::fflush(stdout);
  std::fprintf(stderr, "error: %s\n", status.message().c_str());
  return exit_bad_input;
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

bool Command::given(const std::string& name) const {
  const CLI::Option* option = node_->app->get_option_no_throw(name);
  return option != nullptr && option->count() > 0;
}

void Command::action(std::function<int()> action) { node_->action = std::move(action); }

int Command::run(int argc, const char* const* argv) {
  try {
    node_->app->parse(argc, argv);
  } catch (const CLI::Success& shown) {
    return node_->app->exit(shown);
  } catch (const CLI::ParseError& error) {
    return node_->chosen().usage_error(error.what());
  }
  const Node& chosen = node_->chosen();
  if (!chosen.action) return chosen.usage_error("a command is needed");
  try {
    const int status = chosen.action();
    if (status == exit_ok && (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)) {
      return bad_input(Status::error("cannot write to standard output"));
    }
    return status;
  } catch (const std::bad_alloc&) {
    std::fputs("error: out of memory\n", stderr);
    return exit_failed;
  }
}

}  // namespace surefoot::cli
