// Handles: numbers that name an object, and that can be checked without touching it.
#pragma once

#include <cstdint>
#include <memory>

#include "tools/bindings/c/structs.hpp"

namespace surefoot::c {

enum class HandleType : std::uint8_t {
  rules = 1,
  values,
  step,
  builder,
  level,
  world,
  server,
  client,
  enet,
  recorder,
};

/// An entry in the process's table of objects. An object holds its own, so the two end together.
class Handle {
 public:
  template <class Object>
  explicit Handle(Object* object) : Handle(Object::handle_type, object) {}
  ~Handle();
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  std::uint64_t id() const { return id_; }
  /// Takes a new number, so that the old one is stale.
  void renew();

 private:
  Handle(HandleType type, void* object);
  std::uint64_t id_;
};

/// A handle for the length of a callback, which only this thread can use. It takes no lock, so
/// hooks on several threads do not wait for each other.
class Loan {
 public:
  template <class Object>
  explicit Loan(Object* object) : Loan(Object::handle_type, object) {}
  ~Loan();
  Loan(const Loan&) = delete;
  Loan& operator=(const Loan&) = delete;

  std::uint64_t id() const { return id_; }
  /// The object of one of this thread's loans, or null.
  static void* find(std::uint64_t id);
  /// Calls `visit` with each object of this type that this thread has lent.
  static void for_each(HandleType type, void (*visit)(void* object));

 private:
  Loan(HandleType type, void* object);
  std::uint64_t id_;
  void* object_;
  Loan* outer_;
};

/// Throws unless the number names a live object of this type.
void* find_object(HandleType type, std::uint64_t id);

template <class Object>
Object& find(std::uint64_t id) {
  return *static_cast<Object*>(find_object(Object::handle_type, id));
}

/// Clears a handle that is to be made, so that it is none after a failure.
template <class CHandle>
CHandle& cleared(CHandle* handle) {
  return at(handle, "the pointer for the new handle") = {};
}

/// Makes an object that the caller owns, through its handle, until it is destroyed.
template <class Object, class... Args>
std::uint64_t create(Args&&... args) {
  return (new Object(std::forward<Args>(args)...))->id();
}

}  // namespace surefoot::c
