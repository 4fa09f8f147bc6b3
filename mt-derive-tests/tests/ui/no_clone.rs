use mt_core::metamorphic;

#[derive(Debug, mt_core::Generate)]
pub struct Ticket(u8);

#[metamorphic(transform = |ticket, #[output] n| Ticket(n ^ ticket.0), relation = |_, _, #[inputs] _| true)]
pub fn redeem(ticket: Ticket) -> u8 {
    ticket.0
}

fn main() {}
