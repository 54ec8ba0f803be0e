//! `truename serve`, as a process that clients on this machine talk to.
#![cfg(unix)]

mod accounts;
mod durability;
mod flooding;
mod forgery;
mod moderation;
mod proxies;
mod public_server;
mod released;
mod rough_clients;
mod support;
mod telnet;
mod together;
mod web;
