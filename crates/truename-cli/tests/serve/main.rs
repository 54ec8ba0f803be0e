//! `truename serve`, as a process that clients on this machine talk to.
#![cfg(unix)]

mod accounts;
mod durability;
mod released;
mod rough_clients;
mod support;
mod telnet;
mod together;
mod web;
