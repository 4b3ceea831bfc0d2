import type { ReactNode } from 'react'
import { SeatProvider } from '@/components/work/seat'
import { seatIn } from './study-page'

export default async function SeatLayout({ params, children }: LayoutProps<'/studies/[name]'>): Promise<ReactNode> {
  return <SeatProvider seat={await seatIn((await params).name)}>{children}</SeatProvider>
}
