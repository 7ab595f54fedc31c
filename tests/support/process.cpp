#include "tests/support/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

namespace troupe::test {
namespace {

int checked(int result, const char* what) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), what);
  return result;
}

/// A file in memory that a child appends to. Unlike a pipe it never fills, and needs no thread to empty it.
class Capture {
 public:
  Capture() { checked(::fcntl(file_, F_SETFL, O_APPEND), "fcntl"); }
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  ~Capture() { ::close(file_); }

  int descriptor() const { return file_; }
  const std::string& text() {
    std::array<char, 65536> block;
    for (ssize_t size = 0; (size = ::pread(file_, block.data(), block.size(), std::ssize(text_))) > 0;) {
      text_.append(block.data(), static_cast<std::size_t>(size));
    }
    return text_;
  }

 private:
  int file_ = checked(::memfd_create("output", MFD_CLOEXEC), "memfd_create");
  std::string text_;
};

std::vector<std::string> environment_of(const Command& command) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!command.environment.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (const auto& [name, value] : command.environment) {
    if (value) entries.push_back(name + "=" + *value);
  }
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

bool eventually(const std::function<bool()>& condition, std::chrono::milliseconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  for (std::chrono::milliseconds pause{1}; !condition(); pause = std::min(pause * 2, std::chrono::milliseconds{25})) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

std::string program(std::string_view name) { return fmt::format("{}/{}", TROUPE_BIN_DIR, name); }

std::string tool(std::string_view name) { return fmt::format("{}/bin/{}", TROUPE_ENV, name); }

struct Process::State {
  std::string name;
  pid_t id = 0;
  /// A socket, so that writing to a child that has ended raises no SIGPIPE.
  int input = -1;
  Capture output;
  Capture errors;
  std::size_t read = 0;
  std::optional<int> exit_code;

  ~State() {
    if (input >= 0) ::close(input);
    if (id <= 0 || exit_code) return;
    ::kill(id, SIGKILL);
    ::waitpid(id, nullptr, 0);
  }
};

Process::Process(const Command& command) : state_(std::make_unique<State>()) {
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = environment_of(command);
  const std::vector<char*> argument_list = pointers_to(arguments);
  const std::vector<char*> environment_list = pointers_to(environment);
  std::array<int, 2> input{};
  checked(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input.data()), "socketpair");
  state_->name = arguments.at(0);
  state_->input = input[0];
  const bool on_main_thread = ::getpid() == ::syscall(SYS_gettid);
  state_->id = checked(::fork(), "fork");
  if (state_->id == 0) {
    // Ends with a test that crashes. The signal follows the thread that forked, so only the main one may ask for it.
    if (on_main_thread) ::prctl(PR_SET_PDEATHSIG, SIGTERM);
    ::dup2(input[1], STDIN_FILENO);
    ::dup2(state_->output.descriptor(), STDOUT_FILENO);
    ::dup2(state_->errors.descriptor(), STDERR_FILENO);
    for (int inherited = STDERR_FILENO + 1; inherited < 1024; ++inherited) ::close(inherited);
    if (command.folder.empty() || ::chdir(command.folder.c_str()) == 0) {
      ::execvpe(argument_list[0], argument_list.data(), environment_list.data());
    }
    ::perror(argument_list[0]);
    ::_exit(127);
  }
  ::close(input[1]);
}

Process::Process(Process&&) noexcept = default;
Process& Process::operator=(Process&&) noexcept = default;
Process::~Process() = default;

void Process::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t size = ::send(state_->input, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (size < 0) throw std::runtime_error(fmt::format("{} takes no more input:\n{}", state_->name, errors()));
    bytes.remove_prefix(static_cast<std::size_t>(size));
  }
}

void Process::write_line(std::string_view line) { write(fmt::format("{}\n", line)); }

void Process::close_input() { ::shutdown(state_->input, SHUT_WR); }

std::optional<std::string> Process::read_line() {
  const auto line_end = [&] { return state_->output.text().find('\n', state_->read); };
  if (!eventually([&] { return !running() || line_end() != std::string::npos; })) {
    throw std::runtime_error(fmt::format("{} wrote no line:\n{}", state_->name, errors()));
  }
  const std::size_t end = line_end();
  const std::string& text = state_->output.text();
  if (state_->read >= text.size()) return std::nullopt;
  std::string line = text.substr(state_->read, end - state_->read);
  state_->read += line.size() + 1;
  return line;
}

std::string Process::output() const { return state_->output.text(); }

std::string Process::errors() const { return state_->errors.text(); }

int Process::id() const { return state_->id; }

bool Process::running() {
  int status = 0;
  if (!state_->exit_code && ::waitpid(state_->id, &status, WNOHANG) == state_->id) {
    state_->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !state_->exit_code;
}

void Process::signal(int number) {
  if (running()) ::kill(state_->id, number);
}

int Process::wait() {
  if (!eventually([&] { return !running(); })) {
    throw std::runtime_error(fmt::format("{} did not end:\n{}", state_->name, errors()));
  }
  return *state_->exit_code;
}

Finished run(const Command& command, std::string_view input) {
  Process process(command);
  process.write(input);
  process.close_input();
  return {.exit_code = process.wait(), .output = process.output(), .errors = process.errors()};
}

}  // namespace troupe::test
