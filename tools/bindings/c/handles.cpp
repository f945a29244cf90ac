#include "tools/bindings/c/handles.hpp"

#include <mutex>
#include <utility>

namespace surefoot::c {
namespace {

// From the top, a number holds: whether it is a loan, 1 bit; the type, 7; and then either a
// generation, 32, and a slot's index, 24, or else the loan's serial number, 56.
constexpr int index_bits = 24;
constexpr int type_shift = 56;
constexpr std::uint64_t loan_bit = std::uint64_t{1} << 63;
constexpr std::uint64_t below_type = (std::uint64_t{1} << type_shift) - 1;

constexpr std::uint32_t index_in(std::uint64_t id) { return id & ((1U << index_bits) - 1); }
constexpr std::size_t type_in(std::uint64_t id) { return (id & ~loan_bit) >> type_shift; }
constexpr std::uint64_t type_bits(HandleType type) {
  return std::uint64_t{static_cast<std::uint8_t>(type)} << type_shift;
}

/// Finding takes no lock, so slots never move and are never freed.
class HandleTable {
 public:
  std::uint64_t add(HandleType type, void* object) {
    const std::lock_guard lock(mutex_);
    std::uint32_t index = first_free_;
    if (index != 0) {
      first_free_ = slot(index).next_free;
    } else {
      require(used_ + 1 < chunk_size * chunks_.size(), "there are too many objects", SF_LIMIT);
      index = used_ + 1;
      auto& chunk = chunks_[index / chunk_size];
      if (chunk.load() == nullptr) chunk.store(new Chunk);
      used_ = index;
    }
    slot(index).object = object;
    return renew(type_bits(type) | index);
  }

  std::uint64_t renew(std::uint64_t id) {
    Slot& entry = slot(index_in(id));
    id = (id & ~below_type) | std::uint64_t{++entry.generation} << index_bits | index_in(id);
    entry.id.store(id, std::memory_order_release);
    return id;
  }

  void remove(std::uint64_t id) {
    const std::lock_guard lock(mutex_);
    Slot& entry = slot(index_in(id));
    entry.id.store(0);
    entry.object = nullptr;
    entry.next_free = std::exchange(first_free_, index_in(id));
  }

  void* find(std::uint64_t id) const {
    const Chunk* chunk = chunks_[index_in(id) / chunk_size].load(std::memory_order_acquire);
    if (chunk == nullptr) return nullptr;
    const Slot& entry = (*chunk)[index_in(id) % chunk_size];
    return entry.id.load(std::memory_order_acquire) == id ? entry.object : nullptr;
  }

 private:
  struct Slot {
    std::atomic<std::uint64_t> id = 0;
    void* object = nullptr;
    std::uint32_t generation = 0;
    std::uint32_t next_free = 0;
  };
  static constexpr std::size_t chunk_size = 2048;
  using Chunk = std::array<Slot, chunk_size>;

  Slot& slot(std::uint32_t index) { return (*chunks_[index / chunk_size])[index % chunk_size]; }

  std::mutex mutex_;
  std::array<std::atomic<Chunk*>, (1U << index_bits) / chunk_size> chunks_{};
  std::uint32_t used_ = 0;        // slot 0 is never used
  std::uint32_t first_free_ = 0;  // or 0
};

// Never destroyed, since a runtime's finalizers may destroy objects while the process exits.
union LastingTable {
  LastingTable() : table() {}
  ~LastingTable() {}
  HandleTable table;
} lasting;

struct ThreadLoans {
  Loan* innermost;
  std::uint64_t next_serial;
};
thread_local ThreadLoans thread_loans;

/// Threads take serial numbers in batches, so that one thread's loan is never another's.
std::uint64_t next_loan_serial() {
  constexpr std::uint64_t batch = 1 << 16;
  static std::atomic<std::uint64_t> taken = 0;
  std::uint64_t& next = thread_loans.next_serial;
  if (next % batch == 0) next = taken.fetch_add(batch, std::memory_order_relaxed);
  return next++ & below_type;
}

[[noreturn]] void fail_to_find(HandleType type, std::uint64_t id) {
  static constexpr std::array names = {"",           "sf_rules", "sf_values",  "sf_step",
                                       "sf_builder", "sf_level", "sf_world",   "sf_server",
                                       "sf_client",  "sf_enet",  "sf_recorder"};
  const auto wanted = static_cast<std::size_t>(type);
  const std::size_t given = type_in(id);
  std::string problem = "has been destroyed, or is no longer lent";
  if (id == 0) {
    problem = "is null";
  } else if (given == 0 || given >= names.size()) {
    problem = "is not one that this library gave";
  } else if (given != wanted) {
    problem = std::string("is really an ") + names[given];
  } else if ((id & loan_bit) != 0) {
    problem = "was lent to a callback that has returned, or that runs on another thread";
  }
  fail(SF_INVALID_HANDLE, std::string("the ") + names[wanted] + " handle " + problem);
}

}  // namespace

Handle::Handle(HandleType type, void* object) : id_(lasting.table.add(type, object)) {}

Handle::~Handle() { lasting.table.remove(id_); }

void Handle::renew() { id_ = lasting.table.renew(id_); }

Loan::Loan(HandleType type, void* object)
    : id_(loan_bit | type_bits(type) | next_loan_serial()),
      object_(object),
      outer_(std::exchange(thread_loans.innermost, this)) {}

Loan::~Loan() {
  Loan** link = &thread_loans.innermost;
  while (*link != this) link = &(*link)->outer_;
  *link = outer_;
}

void Loan::for_each(HandleType type, void (*visit)(void*)) {
  for (const Loan* loan = thread_loans.innermost; loan != nullptr; loan = loan->outer_) {
    if (type_in(loan->id_) == static_cast<std::size_t>(type)) visit(loan->object_);
  }
}

void* Loan::find(std::uint64_t id) {
  for (const Loan* loan = thread_loans.innermost; loan != nullptr; loan = loan->outer_) {
    if (loan->id_ == id) return loan->object_;
  }
  return nullptr;
}

void* find_object(HandleType type, std::uint64_t id) {
  if (type_in(id) == static_cast<std::size_t>(type)) {
    void* object = (id & loan_bit) != 0 ? Loan::find(id) : lasting.table.find(id);
    if (object != nullptr) return object;
  }
  fail_to_find(type, id);
}

}  // namespace surefoot::c
